package cryptobench.operation;

import java.nio.charset.StandardCharsets;

/** A job's passwords, as JCA takes them. */
public final class Passwords {
    private Passwords() {}

    public static char[] of(byte[] ascii) {
        return new String(ascii, StandardCharsets.US_ASCII).toCharArray();
    }
}
