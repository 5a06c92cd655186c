package cryptobench.system;

import cryptobench.protocol.Event;
import cryptobench.protocol.Events;
import cryptobench.protocol.Host;
import java.util.concurrent.TimeUnit;

/** Ends the process when the host goes away or the deadline passes, so that no phone is left burning. */
public final class Watchdog {
    private static final long LAST_WORDS_MS = 1000;

    private long allowedNs;
    private long sinceNs;

    private Watchdog() {}

    /** The threads are classes, as the JVM's first lambda slows its start. */
    public static Watchdog start(Vm vm, Host host, Events events) {
        Watchdog watchdog = new Watchdog();
        daemon(new Thread("host") {
            @Override
            public void run() {
                host.listen();
                vm.exit(1);
            }
        });
        daemon(new Thread("deadline") {
            @Override
            public void run() {
                watchdog.expire(vm, events);
            }
        });
        return watchdog;
    }

    /** Sets the deadline, from now. 0 is none. */
    public synchronized void allow(long deadlineNs) {
        allowedNs = deadlineNs;
        sinceNs = System.nanoTime();
        notifyAll();
    }

    private synchronized long awaitDeadline() throws InterruptedException {
        while (allowedNs == 0 || System.nanoTime() - sinceNs < allowedNs) {
            if (allowedNs == 0) {
                wait();
            } else {
                TimeUnit.NANOSECONDS.timedWait(this, allowedNs - (System.nanoTime() - sinceNs));
            }
        }
        return allowedNs;
    }

    private void expire(Vm vm, Events events) {
        try {
            long deadlineNs = awaitDeadline();
            String reason = "the deadline of " + deadlineNs / 1_000_000 / 1000.0 + " s passed";
            // A write blocks for good if the host has stopped reading.
            daemon(new Thread(() -> events.end(new Event("error").with("reason", reason)))).join(LAST_WORDS_MS);
        } catch (InterruptedException ending) {
            Thread.currentThread().interrupt();
        }
        vm.exit(1);
    }

    private static Thread daemon(Thread thread) {
        thread.setDaemon(true);
        thread.start();
        return thread;
    }
}
