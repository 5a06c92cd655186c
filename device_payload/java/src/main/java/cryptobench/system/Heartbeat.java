package cryptobench.system;

import cryptobench.protocol.Event;
import cryptobench.protocol.Events;
import java.util.concurrent.TimeUnit;

/** Tells the host that the measuring thread works, or rests as it was told to. Silence is a hang. */
public final class Heartbeat extends Thread {
    private final KernelThread measuring;
    private final Events events;
    private final long periodNs;
    private volatile boolean resting;

    private Heartbeat(Vm vm, Events events, long periodNs) {
        super("heartbeat");
        measuring = new KernelThread(vm.threadId());
        this.events = events;
        this.periodNs = periodNs;
    }

    /** Call it on the measuring thread. A period of 0 sends none. */
    public static Heartbeat start(Vm vm, Events events, long periodNs) {
        Heartbeat heartbeat = new Heartbeat(vm, events, periodNs);
        if (periodNs > 0) {
            heartbeat.setDaemon(true);
            heartbeat.start();
        }
        return heartbeat;
    }

    public void setResting(boolean resting) {
        this.resting = resting;
    }

    @Override
    public void run() {
        try {
            long cpuBeforeNs = 0;
            while (true) {
                TimeUnit.NANOSECONDS.sleep(periodNs);
                long cpuNs = measuring.cpuNs();
                if (resting || cpuNs == Event.UNKNOWN || cpuNs > cpuBeforeNs) {
                    events.sendAhead(new Event("alive").with("resting", resting ? 1 : 0));
                }
                cpuBeforeNs = cpuNs;
            }
        } catch (InterruptedException ending) {
            Thread.currentThread().interrupt();
        }
    }
}
