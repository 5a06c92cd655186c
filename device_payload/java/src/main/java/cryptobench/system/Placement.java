package cryptobench.system;

import cryptobench.protocol.Event;
import cryptobench.protocol.Job;
import java.io.IOException;
import java.math.BigInteger;

/** Where the thread that made this runs, and at what clock. A refused pin is no error: events say what took effect. */
public final class Placement {
    private static final int NONE = -1;
    private static final long RETRY_NS = 10_000_000;
    private static final long POLL_NS = 200_000;

    private final long processId;
    private final KernelThread thread;
    private final int[] wanted;
    private final long pinNs;
    private final long rampNs;
    private final boolean readsClock;
    private final BigInteger allowed;
    private boolean hasTaskset;
    private int core = NONE;
    private int vacated = NONE;
    private long refusals;

    public Placement(Vm vm, Job job) {
        processId = vm.processId();
        thread = new KernelThread(vm.threadId());
        wanted = job.counts("cpu");
        pinNs = job.number("pin_ns", 0);
        rampNs = job.number("ramp_ns", 0);
        readsClock = job.number("read_clock", 0) != 0;
        String mask = thread.status("Cpus_allowed");
        allowed = mask == null ? BigInteger.ZERO : new BigInteger(mask.replace(",", ""), 16);
        hasTaskset = mask != null && processId != Event.UNKNOWN;
    }

    /** Moves every thread off the core that is wanted most. New threads inherit that, so call it before they start. */
    public void makeRoom() {
        if (wanted.length > 0) {
            vacate(wanted[0]);
        }
    }

    /** Qualcomm's core_ctl parks an idle big core, and older phones switch it off. Only load brings it back. */
    public void takeCore() {
        long startNs = System.nanoTime();
        while (wanted.length > 0 && !pinToAny() && hasTaskset) {
            refusals++;
            if (System.nanoTime() - startNs >= pinNs) {
                return;
            }
            stayBusy(RETRY_NS);
        }
    }

    /** Lets every thread run anywhere, until the core is taken again. */
    public void release() {
        if (vacated != NONE) {
            taskset("-ap", allowed, processId);
        }
        core = NONE;
        vacated = NONE;
    }

    /** Pins again if the pin was lost, as it is when a thread wakes on a core that was parked meanwhile. */
    public void keepCore() {
        if (hasLostPin(cpus())) {
            takeCore();
        }
    }

    /** Keeps the core busy until the governor has raised its clock. */
    public void rampUp() {
        long startNs = System.nanoTime();
        while (System.nanoTime() - startNs < rampNs && !hasTopClock()) {
            stayBusy(RETRY_NS);
        }
    }

    public Event describePinning(Event ready) {
        return ready.with("cpus", cpus()).with("pin_refusals", refusals);
    }

    /** Says where a sample ran, and then mends a pin that it lost. */
    public void describe(Event sample) {
        long ranOn = thread.lastCore();
        String cpus = cpus();
        sample.with("cpus", cpus)
                .withKnown("ran_on", ranOn)
                .withKnown("clock_khz", readsClock ? khz(ranOn, "scaling_cur_freq") : Event.UNKNOWN);
        if (hasLostPin(cpus)) {
            takeCore();
        }
    }

    private boolean hasLostPin(String cpus) {
        return core != NONE && !String.valueOf(core).equals(cpus);
    }

    /** The kernel's list, such as {@code 0-3}, or null. */
    private String cpus() {
        return thread.status("Cpus_allowed_list");
    }

    private boolean pinToAny() {
        for (int candidate : wanted) {
            if (pin(candidate)) {
                if (candidate != vacated) {
                    vacate(candidate);
                    pin(candidate);
                }
                core = candidate;
                return true;
            }
        }
        core = NONE;
        return false;
    }

    private boolean pin(int candidate) {
        taskset("-p", BigInteger.ONE.shiftLeft(candidate), thread.id);
        return String.valueOf(candidate).equals(cpus());
    }

    private void vacate(int candidate) {
        taskset("-ap", allowed.clearBit(candidate), processId);
        vacated = candidate;
    }

    private void taskset(String options, BigInteger mask, long id) {
        if (!hasTaskset || mask.signum() == 0) {
            return;
        }
        try {
            Process taskset = new ProcessBuilder("taskset", options, mask.toString(16), String.valueOf(id)).start();
            // Sleeping here would let the core be parked again.
            while (isRunning(taskset)) {
                stayBusy(POLL_NS);
                Thread.yield();
            }
            taskset.destroy();
        } catch (IOException absent) {
            hasTaskset = false; // Android 5 has none.
        }
    }

    private static boolean isRunning(Process process) {
        try {
            process.exitValue();
            return false;
        } catch (IllegalThreadStateException running) {
            return true;
        }
    }

    private boolean hasTopClock() {
        long topKhz = khz(core, "scaling_max_freq");
        return topKhz != Event.UNKNOWN && khz(core, "scaling_cur_freq") >= topKhz;
    }

    private static long khz(long ofCore, String name) {
        long khz = Proc.number(Proc.read("/sys/devices/system/cpu/cpu" + ofCore + "/cpufreq/" + name));
        return khz > 0 ? khz : Event.UNKNOWN;
    }

    private static void stayBusy(long spanNs) {
        long startNs = System.nanoTime();
        while (System.nanoTime() - startNs < spanNs) {
            // Reading the clock is the load.
        }
    }
}
