package cryptobench.protocol;

/** A user's function is missing or has failed. The message is the whole reason. */
public final class FunctionException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public FunctionException(String reason) {
        super(reason);
    }
}
