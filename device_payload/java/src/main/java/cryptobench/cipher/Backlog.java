package cryptobench.cipher;

import java.io.ByteArrayOutputStream;

/** Ciphertext that a stream has written, open to be read in place. */
final class Backlog extends ByteArrayOutputStream {
    private static final int SPARE_BYTES = 64 << 10;

    Backlog(int windowBytes) {
        super(windowBytes + SPARE_BYTES);
    }

    byte[] bytes() {
        return buf;
    }
}
