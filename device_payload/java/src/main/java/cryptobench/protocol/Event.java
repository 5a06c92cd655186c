package cryptobench.protocol;

/** One line for the host. */
public final class Event {
    /** Stands for a number that could not be measured. */
    public static final long UNKNOWN = -1;

    private final StringBuilder line;

    public Event(String kind) {
        line = new StringBuilder(kind);
    }

    /** Leaves the field out if the text is null. */
    public Event with(String name, String text) {
        if (text != null) {
            Encoding.escape(text, start(name));
        }
        return this;
    }

    public Event with(String name, long number) {
        start(name).append(number);
        return this;
    }

    public Event with(String name, byte[] bytes) {
        start(name);
        for (byte b : bytes) {
            Encoding.hex(b, line);
        }
        return this;
    }

    public Event withKnown(String name, long number) {
        return number == UNKNOWN ? this : with(name, number);
    }

    public Event withUnsigned(String name, int word) {
        return with(name, word & 0xffffffffL);
    }

    @Override
    public String toString() {
        return line.toString();
    }

    private StringBuilder start(String name) {
        return line.append(' ').append(name).append('=');
    }
}
