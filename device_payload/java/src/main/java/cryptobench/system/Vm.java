package cryptobench.system;

import java.io.InputStream;

/** What Android's runtime and the JVM answer in different ways. A number may be {@link Event#UNKNOWN}. */
public abstract class Vm {
    public static Vm current() {
        return "Dalvik".equals(System.getProperty("java.vm.name")) ? new Art() : new Jvm();
    }

    /** The heap's limit, for a reason. */
    public static String heap() {
        return "the Java heap of " + (Runtime.getRuntime().maxMemory() >> 20) + " MiB";
    }

    /** The one way out. The first caller's status counts. */
    public final synchronized void exit(int status) {
        Scratch.removeAll();
        beforeExit();
        System.exit(status);
    }

    void beforeExit() {}

    public InputStream standardInput() {
        return System.in;
    }

    public abstract boolean isAndroid();

    /** The runtime, and how it executes the payload. */
    public abstract String describe();

    public abstract long processId();

    /** The kernel's number for the calling thread. */
    public abstract long threadId();

    public abstract long threadCpuNs();

    /** A running total. */
    public abstract long allocatedBytes();

    /** By how much that total jumps. 0 if it is exact. */
    public abstract long allocationStepBytes();
}
