package cryptobench.library;

import com.google.crypto.tink.Version;
import cryptobench.protocol.UnsupportedException;

/** Opens Tink, which takes its ciphers from the platform's providers where it can. */
final class TinkLibrary {
    /** The oldest on which Tink's makers expect it to work. */
    private static final int LEAST_API_LEVEL = 23;

    private TinkLibrary() {}

    static Library over(Library platform, boolean android) throws UnsupportedException {
        if (android && apiLevel() < LEAST_API_LEVEL) {
            throw new UnsupportedException("Tink " + Version.TINK_VERSION + " needs Android 6 or later");
        }
        return new Library("tink", Version.TINK_VERSION + " over " + platform.version(), null);
    }

    private static int apiLevel() {
        try {
            return Class.forName("android.os.Build$VERSION").getField("SDK_INT").getInt(null);
        } catch (ReflectiveOperationException absent) {
            throw new IllegalStateException("this Android does not tell its API level, which Tink needs", absent);
        }
    }
}
