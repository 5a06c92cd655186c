package cryptobench.protocol;

/** The library or the device lacks what the job asks for. */
public final class UnsupportedException extends Exception {
    private static final long serialVersionUID = 1;

    private final String kind;

    public UnsupportedException(String reason) {
        this(reason, null);
    }

    private UnsupportedException(String reason, String kind) {
        super(reason);
        this.kind = kind;
    }

    /** For a cell that needs more memory than there is. */
    public static UnsupportedException tooLarge(String reason) {
        return new UnsupportedException(reason, "memory");
    }

    public Event toEvent() {
        return new Event("unsupported").with("reason", getMessage()).with("kind", kind);
    }
}
