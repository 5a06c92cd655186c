package cryptobench.timing;

/** Tells when warm-up has ended: the last two samples agree with the last eight. */
final class Settling {
    private static final int MIN_SAMPLES = 3;
    private static final int FAST_SAMPLES = 2;
    private static final int SLOW_SAMPLES = 8;
    private static final double TOLERANCE = 0.04;

    private final double[] recent = new double[SLOW_SAMPLES];
    private int count;

    void add(double nsPerOp) {
        recent[count++ % SLOW_SAMPLES] = nsPerOp;
    }

    boolean isSteady() {
        if (count < MIN_SAMPLES) {
            return false;
        }
        double slow = meanOfLast(Math.min(count, SLOW_SAMPLES));
        return Math.abs(meanOfLast(FAST_SAMPLES) - slow) <= TOLERANCE * slow;
    }

    private double meanOfLast(int samples) {
        double sum = 0;
        for (int back = 1; back <= samples; back++) {
            sum += recent[(count - back) % SLOW_SAMPLES];
        }
        return sum / samples;
    }
}
