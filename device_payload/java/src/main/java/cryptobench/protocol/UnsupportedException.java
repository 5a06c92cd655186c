package cryptobench.protocol;

/** The library or the device lacks what the job asks for. */
public final class UnsupportedException extends Exception {
    private static final long serialVersionUID = 1;

    public UnsupportedException(String reason) {
        super(reason);
    }
}
