package cryptobench.library;

import cryptobench.protocol.Causes;
import cryptobench.protocol.UnsupportedException;
import java.io.IOException;
import java.io.InputStream;
import java.security.Security;
import java.util.Properties;
import org.conscrypt.Conscrypt;

/** The libraries as the workstation has them. */
final class JvmLibraries {
    private JvmLibraries() {}

    /** Android's order of providers, ahead of the JDK's own. */
    static Library platform() {
        Security.insertProviderAt(new LazyBouncyCastle(), 1);
        String version = "Bouncy Castle " + version("bouncycastle") + ", " + jdk().version();
        if (Conscrypt.isAvailable()) {
            Security.insertProviderAt(Conscrypt.newProvider(), 1);
            version = "Conscrypt " + version("conscrypt") + ", " + version;
        }
        return new Library("platform", version, null);
    }

    static Library conscrypt() throws UnsupportedException {
        try {
            return new Library("conscrypt", version("conscrypt"), Conscrypt.newProvider());
        } catch (UnsatisfiedLinkError absent) {
            throw new UnsupportedException("Conscrypt does not load here: " + Causes.describe(absent));
        }
    }

    static Library jdk() {
        return new Library("sunjce", "JDK " + System.getProperty("java.version"), null);
    }

    private static String version(String library) {
        try (InputStream input = JvmLibraries.class.getResourceAsStream("versions.properties")) {
            Properties versions = new Properties();
            versions.load(input);
            return versions.getProperty(library);
        } catch (IOException damaged) {
            throw new IllegalStateException("the payload's jar is damaged", damaged);
        }
    }
}
