package cryptobench.system;

import cryptobench.protocol.Event;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;

/** The kernel's small files. Where there are none, as on macOS and Windows, every answer is unknown. */
public final class Proc {
    private Proc() {}

    public static long peakRssBytes() {
        String kibibytes = field("/proc/self/status", "VmHWM");
        return kibibytes == null ? Event.UNKNOWN : 1024 * Long.parseLong(kibibytes.replace("kB", "").trim());
    }

    /** The value on the line {@code name: value}, or null. */
    static String field(String path, String name) {
        String text = read(path);
        int at = text == null ? -1 : text.indexOf("\n" + name + ":");
        return at < 0 ? null : text.substring(at + name.length() + 2, text.indexOf('\n', at + 1)).trim();
    }

    /** Unknown for null, and for any text but a number. */
    static long number(String text) {
        try {
            return text == null ? Event.UNKNOWN : Long.parseLong(text.trim());
        } catch (NumberFormatException senseless) {
            return Event.UNKNOWN;
        }
    }

    /** The number that a link such as /proc/self points to. */
    static long linkedNumber(String path) {
        try {
            return Long.parseLong(new File(path).getCanonicalFile().getName());
        } catch (IOException | NumberFormatException absent) {
            return Event.UNKNOWN;
        }
    }

    /** The file's text, or null. */
    static String read(String path) {
        try (InputStream input = new FileInputStream(path)) {
            ByteArrayOutputStream text = new ByteArrayOutputStream();
            byte[] buffer = new byte[4096];
            for (int count = input.read(buffer); count >= 0; count = input.read(buffer)) {
                text.write(buffer, 0, count);
            }
            return text.toString("ISO-8859-1");
        } catch (IOException unreadable) {
            return null;
        }
    }

    /** Fills the buffer as far as the input goes, and gives the count. */
    public static int readFully(InputStream input, byte[] buffer) throws IOException {
        int filled = 0;
        while (filled < buffer.length) {
            int count = input.read(buffer, filled, buffer.length - filled);
            if (count < 0) {
                break;
            }
            filled += count;
        }
        return filled;
    }
}
