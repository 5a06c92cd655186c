package cryptobench.system;

import cryptobench.protocol.Event;
import java.io.IOException;
import java.math.BigInteger;

/** The cores that the calling thread may run on. It does its best: only {@link #read} says what took effect. */
public final class Affinity {
    private final long processId;
    private final long threadId;

    public Affinity(Vm vm) {
        processId = vm.processId();
        threadId = vm.threadId();
    }

    /** Moves every thread of the process off a core, unless it is the only one. New threads inherit that. */
    public void vacate(int cpu) throws InterruptedException {
        String allowed = status("Cpus_allowed");
        if (allowed != null) {
            taskset("-ap", new BigInteger(allowed.replace(",", ""), 16).clearBit(cpu), processId);
        }
    }

    public void pin(int cpu) throws InterruptedException {
        taskset("-p", BigInteger.ONE.shiftLeft(cpu), threadId);
    }

    /** The kernel's list, such as {@code 0-3}, or null. */
    public String read() {
        return status("Cpus_allowed_list");
    }

    private String status(String field) {
        return Proc.field("/proc/self/task/" + threadId + "/status", field);
    }

    private static void taskset(String options, BigInteger mask, long id) throws InterruptedException {
        if (id == Event.UNKNOWN || mask.signum() == 0) {
            return;
        }
        try {
            new ProcessBuilder("taskset", options, mask.toString(16), String.valueOf(id)).start().waitFor();
        } catch (IOException noTaskset) {
            // Android 5 has none.
        }
    }
}
