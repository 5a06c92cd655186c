package cryptobench.timing;

/** The time that goes into loading the library and setting it up, which an app pays before its first call. */
public final class Loading {
    private static long totalNs;

    private Loading() {}

    /** Counts the time from {@code startNs} until now. */
    public static void add(long startNs) {
        totalNs += System.nanoTime() - startNs;
    }

    /** Takes out what only the payload does, such as making messages, from {@code startNs} until now. */
    public static void leaveOut(long startNs) {
        totalNs -= System.nanoTime() - startNs;
    }

    /** Gives the total, and starts again. */
    public static long take() {
        long takenNs = Math.max(totalNs, 0);
        totalNs = 0;
        return takenNs;
    }
}
