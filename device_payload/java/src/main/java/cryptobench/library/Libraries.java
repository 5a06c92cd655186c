package cryptobench.library;

import cryptobench.jni.BridgedOperations;
import cryptobench.keystore.Framework;
import cryptobench.protocol.UnsupportedException;
import cryptobench.timing.Loading;
import java.security.Provider;
import java.security.Security;
import org.bouncycastle.jce.provider.BouncyCastleProvider;

/** Opens a library by its name in the catalogue, loading no provider that it does not need. */
public final class Libraries {
    private static final String BY_CLASS = "class:";

    private Libraries() {}

    public static Library open(String name, boolean android) throws UnsupportedException {
        OwnCode.open(android);
        if (name.startsWith(BY_CLASS)) {
            return usersProvider(name.substring(BY_CLASS.length()));
        }
        if (BridgedOperations.serves(name)) {
            return new Library(name, null, null);
        }
        switch (name) {
            case "platform":
                return android ? androidPlatform() : JvmLibraries.platform();
            case "own":
                // A user's functions find the platform's providers, whose version is not theirs.
                return new Library(name, "", open("platform", android).provider());
            case "conscrypt":
                return android ? androidConscrypt() : JvmLibraries.conscrypt();
            case "bouncycastle":
                return bouncyCastle();
            case "tink":
                return TinkLibrary.over(open("platform", android), android);
            case "keystore":
            case "strongbox":
                return new Library(name, Framework.version(), null);
            case "sunjce":
                if (android) {
                    throw new UnsupportedException("sunjce is the JDK's, and Android does not have it");
                }
                return JvmLibraries.jdk();
            default:
                throw new UnsupportedException("the Java payload has no library " + name);
        }
    }

    /** Never installed: on Android its name is taken by the system's trimmed copy. */
    private static Library bouncyCastle() {
        Provider provider = new BouncyCastleProvider();
        String info = provider.getInfo();
        return new Library("bouncycastle", info.substring(info.lastIndexOf(" v") + 2), provider);
    }

    /** Installed last, in place of any of its name, since it may look itself up. One that does not load is an error. */
    private static Library usersProvider(String className) {
        Provider provider;
        try {
            provider = OwnCode.load(className).asSubclass(Provider.class).getConstructor().newInstance();
        } catch (ReflectiveOperationException | ClassCastException | LinkageError fault) {
            throw new IllegalStateException(className + " does not load as a JCA provider", fault);
        }
        Security.removeProvider(provider.getName());
        Security.addProvider(provider);
        return new Library(className, label(provider), provider);
    }

    private static Library androidPlatform() {
        StringBuilder version = new StringBuilder();
        for (Provider provider : Security.getProviders()) {
            version.append(version.length() == 0 ? "" : ", ").append(label(provider));
        }
        long startNs = System.nanoTime();
        Framework.installCiphersIfAny();
        Loading.leaveOut(startNs);
        return new Library("platform", version.toString(), null);
    }

    private static Library androidConscrypt() throws UnsupportedException {
        Provider provider = Security.getProvider("AndroidOpenSSL");
        if (provider == null) {
            throw new UnsupportedException("this phone has no provider AndroidOpenSSL");
        }
        return new Library("conscrypt", label(provider), provider);
    }

    private static String label(Provider provider) {
        return provider.getName() + " " + provider.getVersion();
    }
}
