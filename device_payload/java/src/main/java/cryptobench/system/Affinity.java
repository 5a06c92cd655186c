package cryptobench.system;

import cryptobench.protocol.Event;
import java.io.IOException;
import java.math.BigInteger;

/** The cores that one thread may run on. The JIT's and the collector's threads keep all of theirs. */
public final class Affinity {
    private final long threadId;

    public Affinity(long threadId) {
        this.threadId = threadId;
    }

    /** Does its best. Only {@link #read} says what took effect. */
    public void pin(int cpu) throws InterruptedException {
        set(BigInteger.ONE.shiftLeft(cpu));
    }

    /** Gives up one core, unless it is the only one. */
    public void avoid(int cpu) throws InterruptedException {
        String allowed = status("Cpus_allowed");
        if (allowed != null) {
            set(new BigInteger(allowed.replace(",", ""), 16).clearBit(cpu));
        }
    }

    /** The kernel's list, such as {@code 0-3}, or null. */
    public String read() {
        return status("Cpus_allowed_list");
    }

    private String status(String field) {
        return Proc.field("/proc/self/task/" + threadId + "/status", field);
    }

    private void set(BigInteger mask) throws InterruptedException {
        if (threadId == Event.UNKNOWN || mask.signum() == 0) {
            return;
        }
        try {
            new ProcessBuilder("taskset", "-p", mask.toString(16), String.valueOf(threadId)).start().waitFor();
        } catch (IOException noTaskset) {
            // Android 5 has none.
        }
    }
}
