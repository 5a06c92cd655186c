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
        if (threadId == Event.UNKNOWN) {
            return;
        }
        String mask = BigInteger.ONE.shiftLeft(cpu).toString(16);
        try {
            new ProcessBuilder("taskset", "-p", mask, String.valueOf(threadId)).start().waitFor();
        } catch (IOException noTaskset) {
            // Android 5 has none.
        }
    }

    /** The kernel's list, such as {@code 0-3}, or null. */
    public String read() {
        return Proc.field("/proc/self/task/" + threadId + "/status", "Cpus_allowed_list");
    }
}
