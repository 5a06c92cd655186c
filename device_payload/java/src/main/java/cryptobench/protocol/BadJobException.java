package cryptobench.protocol;

/** The job breaks the protocol. */
public final class BadJobException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    public BadJobException(String reason) {
        super(reason);
    }
}
