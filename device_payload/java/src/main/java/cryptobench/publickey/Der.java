package cryptobench.publickey;

import java.util.Arrays;

/** Just enough DER to take a raw key out of its encoding. */
final class Der {
    static final int OCTET_STRING = 0x04;
    static final int SEQUENCE = 0x30;

    final int tag;
    final byte[] content;

    private final int end;

    /** The element at the start of the bytes. */
    Der(byte[] bytes) {
        this(bytes, 0);
    }

    private Der(byte[] bytes, int start) {
        int at = start;
        tag = bytes[at++] & 0xff;
        int length = bytes[at++] & 0xff;
        if (length >= 0x80) {
            int digits = length - 0x80;
            for (length = 0; digits > 0; digits--) {
                length = length << 8 | bytes[at++] & 0xff;
            }
        }
        end = at + length;
        content = Arrays.copyOfRange(bytes, at, end);
    }

    /** The element inside a PKCS #8 encoding. */
    static Der privateKeyOf(byte[] pkcs8) {
        return new Der(new Der(pkcs8).child(2).content);
    }

    Der child(int index) {
        Der child = new Der(content);
        for (int i = 0; i < index; i++) {
            child = new Der(content, child.end);
        }
        return child;
    }
}
