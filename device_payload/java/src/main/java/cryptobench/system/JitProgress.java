package cryptobench.system;

/** Tells when ART's JIT is done with an operation. A steady time does not: an interpreter is steady too. */
public final class JitProgress {
    /**
     * A method that has not reached the threshold was called fewer times than that. Interpreting all such methods once
     * takes some 200 microseconds, so after this long for each call of the threshold they are under 2% of the time.
     */
    private static final long NS_FOR_EACH_CALL = 10_000_000;
    private static final long QUIET_NS = 150_000_000;

    private final long threshold;
    private final KernelThread compiler;
    private long compilerCpuNs;
    private long lastBusyNs;

    /** The threshold is the number of calls after which a method is compiled. 0: there is no JIT to wait for. */
    public JitProgress(long threshold) {
        compiler = threshold == 0 ? null : KernelThread.named("Jit thread pool");
        this.threshold = threshold;
    }

    /** Call it after each sample, with the totals of the warm-up so far. */
    public boolean isDone(long ops, long elapsedNs) {
        if (threshold == 0) {
            return true;
        }
        // A method goes through two tiers, each with its own count.
        boolean allAreHot = ops >= 2 * threshold || elapsedNs >= threshold * NS_FOR_EACH_CALL;
        if (compiler == null) {
            return allAreHot;
        }
        long cpuNs = compiler.cpuNs();
        if (cpuNs != compilerCpuNs || compiler.isRunnable()) {
            lastBusyNs = elapsedNs;
        }
        compilerCpuNs = cpuNs;
        return allAreHot && elapsedNs - lastBusyNs >= QUIET_NS;
    }
}
