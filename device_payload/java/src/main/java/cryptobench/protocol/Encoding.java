package cryptobench.protocol;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;

/** How values are written in a line: text with %XX escapes, and bytes in hex. */
final class Encoding {
    private static final String DIGITS = "0123456789abcdef";

    private Encoding() {}

    static void escape(String text, StringBuilder line) {
        for (byte b : text.getBytes(StandardCharsets.UTF_8)) {
            if (b >= '!' && b <= '~' && b != '%') {
                line.append((char) b);
            } else {
                hex(b, line.append('%'));
            }
        }
    }

    static String unescape(String value) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (int i = 0; i < value.length(); i++) {
            if (value.charAt(i) == '%') {
                bytes.write(hexByte(value, i + 1));
                i += 2;
            } else {
                bytes.write(value.charAt(i));
            }
        }
        return new String(bytes.toByteArray(), StandardCharsets.UTF_8);
    }

    static void hex(byte b, StringBuilder line) {
        line.append(DIGITS.charAt(b >> 4 & 15)).append(DIGITS.charAt(b & 15));
    }

    static byte[] unhex(String value) {
        byte[] bytes = new byte[(value.length() + 1) / 2];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) hexByte(value, 2 * i);
        }
        return bytes;
    }

    private static int hexByte(String value, int at) {
        if (at + 2 > value.length()) {
            throw new NumberFormatException("half a byte");
        }
        return digit(value.charAt(at)) << 4 | digit(value.charAt(at + 1));
    }

    private static int digit(char c) {
        if (c >= '0' && c <= '9') {
            return c - '0';
        }
        int lower = c | 0x20;
        if (lower < 'a' || lower > 'f') {
            throw new NumberFormatException("not a hex digit");
        }
        return lower - 'a' + 10;
    }
}
