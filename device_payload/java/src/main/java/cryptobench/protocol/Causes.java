package cryptobench.protocol;

/** A throwable as the reason in an event. */
public final class Causes {
    private static final int MAX_DEPTH = 3;

    private Causes() {}

    public static String describe(Throwable fault) {
        if (fault instanceof BadJobException || fault instanceof FunctionException) {
            return fault.getMessage();
        }
        StringBuilder text = new StringBuilder();
        Throwable cause = fault;
        for (int depth = 0; cause != null && depth < MAX_DEPTH; depth++) {
            text.append(depth == 0 ? "" : ", from ").append(cause.getClass().getSimpleName());
            if (cause.getMessage() != null) {
                text.append(": ").append(cause.getMessage());
            }
            cause = cause.getCause();
        }
        return text.toString();
    }
}
