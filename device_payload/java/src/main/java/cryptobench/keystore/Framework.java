package cryptobench.keystore;

import cryptobench.protocol.Causes;
import cryptobench.protocol.UnsupportedException;
import java.security.Security;

/** Gives a process of the shell what the zygote and ActivityThread give every app, as far as Keystore needs it. */
public final class Framework {
    static final String PROVIDER = "AndroidKeyStore";

    /** Android 12 replaced the service, and moved the provider. */
    private static final String SECOND_PROVIDER = "android.security.keystore2.AndroidKeyStoreProvider";
    private static final String FIRST_PROVIDER = "android.security.keystore.AndroidKeyStoreProvider";

    private Framework() {}

    public static String version() throws UnsupportedException {
        return provider().getName().equals(SECOND_PROVIDER) ? "Keystore 2" : "Keystore 1";
    }

    /** In an app, JCA's search for a provider passes Keystore's ciphers before it reaches Bouncy Castle. */
    public static void installCiphersIfAny() {
        try {
            provider().getMethod("install").invoke(null);
        } catch (UnsupportedException | ReflectiveOperationException absent) {
            return;
        }
        // This other one comes last, and would offer to make keys that only Keystore's own parameters describe.
        Security.removeProvider(PROVIDER);
    }

    /** Call it once, on the main thread. */
    static void start() throws UnsupportedException {
        try {
            Class.forName("android.os.Looper").getMethod("prepareMainLooper").invoke(null);
            Class<?> activityThread = Class.forName("android.app.ActivityThread");
            initializeModules(activityThread);
            provider().getMethod("install").invoke(null);
            makeApplication(activityThread);
        } catch (ReflectiveOperationException | LinkageError refusal) {
            throw new UnsupportedException("the shell cannot reach this device's Keystore: " + Causes.describe(refusal));
        }
    }

    /** Up to Android 11, Keystore refuses a process that has no Application. Later it can do without. */
    private static void makeApplication(Class<?> activityThread)
            throws ReflectiveOperationException, UnsupportedException {
        try {
            activityThread.getMethod("systemMain").invoke(null);
        } catch (ReflectiveOperationException | LinkageError refusal) {
            if (provider().getName().equals(FIRST_PROVIDER)) {
                throw refusal;
            }
        }
    }

    private static void initializeModules(Class<?> activityThread) throws ReflectiveOperationException {
        try {
            activityThread.getMethod("initializeMainlineModules").invoke(null);
        } catch (NoSuchMethodException beforeAndroid11) {
            // There are no such modules.
        }
    }

    private static Class<?> provider() throws UnsupportedException {
        for (String name : new String[] {SECOND_PROVIDER, FIRST_PROVIDER}) {
            try {
                return Class.forName(name);
            } catch (ClassNotFoundException absent) {
                // Try the older one.
            }
        }
        throw new UnsupportedException("this device has no Android Keystore, which takes Android 6 or later");
    }
}
