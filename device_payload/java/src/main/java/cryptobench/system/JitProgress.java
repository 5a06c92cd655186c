package cryptobench.system;

/**
 * Tells when the JIT is done with an operation. A steady time does not: an interpreter is steady too.
 *
 * <p>A method that is still interpreted was called fewer times than the threshold. That bounds the share of the time
 * that such methods can have, and the JIT is done once the bound is under 2%.
 */
public final class JitProgress {
    /** Interpreting each method of an operation once takes some 200 microseconds, which is 2% of this. */
    private static final double ALL_METHODS_NS = 10_000_000;
    /** The same for the few methods that an operation calls over and over. */
    private static final double INNER_METHODS_NS = 100_000;
    private static final long QUIET_NS = 150_000_000;
    private static final long LONGEST_WAIT_NS = 30_000_000_000L;

    private final long threshold;
    private final KernelThread compiler;
    private long compilerCpuNs;
    private long lastBusyNs;
    private double leftNs;

    /** The threshold is the number of calls after which a method is compiled. 0: it is not known. */
    public JitProgress(long threshold) {
        // HotSpot's first tier is steady too, and up to three times too slow, while its second is still at work.
        compiler = KernelThread.named(threshold == 0 ? "C2 Compiler" : "Jit thread pool");
        this.threshold = threshold;
    }

    /** Call it after each sample, with that sample's time and the totals of the warm-up so far. */
    public boolean isDone(long ops, long elapsedNs, double opNs) {
        // A method goes through two tiers, each with its own count.
        double untilAllAreHotNs = (2.0 * threshold - ops) * opNs;
        double boundedAfterNs = threshold * (opNs >= ALL_METHODS_NS ? INNER_METHODS_NS : ALL_METHODS_NS);
        leftNs = Math.min(untilAllAreHotNs, boundedAfterNs - elapsedNs);
        if (compiler == null) {
            return leftNs <= 0;
        }
        long cpuNs = compiler.cpuNs();
        if (cpuNs != compilerCpuNs || compiler.isRunnable()) {
            lastBusyNs = elapsedNs;
        }
        compilerCpuNs = cpuNs;
        return leftNs <= 0 && elapsedNs - lastBusyNs >= QUIET_NS;
    }

    /** Without a threshold, a busy compiler only hints that code will get faster, and the samples can tell. */
    public boolean isOnlyAHint() {
        return threshold == 0;
    }

    /** After {@link #isDone} has said no: whether the end is near enough to lengthen the warm-up for it. */
    public boolean isWorthWaitingFor(long elapsedNs) {
        return threshold > 0 && elapsedNs + Math.max(leftNs, 0) < LONGEST_WAIT_NS;
    }
}
