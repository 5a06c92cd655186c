package cryptobench.keystore;

import cryptobench.library.JcaNames;
import cryptobench.protocol.Job;
import cryptobench.protocol.UnsupportedException;
import java.security.KeyStore;
import java.security.spec.AlgorithmParameterSpec;

/** What a job's key is and may do, in the words of KeyProtection and KeyGenParameterSpec. */
final class KeyTerms {
    // The purposes, from KeyProperties.
    private static final int ENCRYPT = 1;
    private static final int DECRYPT = 2;
    private static final int SIGN = 4;

    /** JCA's name for the key's algorithm. */
    final String algorithm;
    /** The hash of a signature or of OAEP. Otherwise null. */
    final String digest;

    private final String mode;
    /** As KeyProperties names it. Null for HMAC and ECDSA. */
    private final String padding;
    private final int keyBits;
    private final int purposes;
    private final boolean strongBox;

    KeyTerms(Job job) throws UnsupportedException {
        refuseWhatItLacks(job);
        strongBox = job.text("library").equals("strongbox");
        keyBits = job.count("key_bits");
        mode = job.text("mode", null);
        String name = job.text("algorithm");
        if (name.equals("AES")) {
            algorithm = name;
            digest = null;
            padding = aesPadding(job);
            purposes = ENCRYPT | DECRYPT;
        } else if (name.equals("HMAC")) {
            algorithm = JcaNames.mac(job);
            digest = null;
            padding = null;
            purposes = SIGN;
        } else if (name.equals("ECDSA")) {
            algorithm = "EC";
            digest = job.text("hash");
            padding = null;
            purposes = SIGN;
        } else if (job.text("operation").endsWith("crypt")) {
            boolean isOaep = job.text("padding").startsWith("OAEP");
            algorithm = name;
            digest = isOaep ? job.text("hash") : null;
            padding = isOaep ? "OAEPPadding" : "PKCS1Padding";
            purposes = DECRYPT;
        } else {
            algorithm = name;
            // A new key proves itself by a signature.
            digest = job.text("operation").equals("keygen") ? "SHA-256" : job.text("hash");
            padding = JcaNames.isPss(job) ? "PSS" : "PKCS1";
            purposes = SIGN;
        }
    }

    private static void refuseWhatItLacks(Job job) throws UnsupportedException {
        String name = job.text("algorithm");
        if (!name.matches("AES|HMAC|ECDSA|RSA")) {
            throw new UnsupportedException("in Keystore, only AES, HMAC, ECDSA and RSA are measured");
        }
        if (name.equals("AES")) {
            String way = job.text("mode") + "/" + job.text("padding");
            if (!way.matches("(ECB|CBC)/(NoPadding|PKCS5Padding)|(CTR|GCM)/NoPadding")) {
                throw new UnsupportedException("Keystore has no AES/" + way);
            }
        } else if (!job.text("hash").matches(name.equals("RSA") ? "MD5|SHA-\\d+" : "SHA-\\d+")) {
            throw new UnsupportedException("Keystore has no " + name + " with " + job.text("hash"));
        }
        if (job.has("curve") && !job.text("curve").startsWith("P-")) {
            throw new UnsupportedException("Keystore has no " + job.text("curve"));
        }
    }

    /** Keystore knows PKCS #5's padding only by its other name. */
    static String aesPadding(Job job) {
        return job.text("padding").replace("PKCS5", "PKCS7");
    }

    boolean isSecret() {
        return !algorithm.equals("RSA") && !algorithm.equals("EC");
    }

    /** JCA's name for a signature under a private key. */
    String signature() {
        String scheme = algorithm.equals("EC") ? "ECDSA" : padding.equals("PSS") ? "RSA/PSS" : "RSA";
        return digest.replace("-", "") + "with" + scheme;
    }

    KeyStore.ProtectionParameter toImport() throws ReflectiveOperationException, UnsupportedException {
        Object builder = Class.forName("android.security.keystore.KeyProtection$Builder")
                .getConstructor(int.class)
                .newInstance(purposes);
        return (KeyStore.ProtectionParameter) build(builder);
    }

    AlgorithmParameterSpec toGenerate(String alias) throws ReflectiveOperationException, UnsupportedException {
        Object builder = Class.forName("android.security.keystore.KeyGenParameterSpec$Builder")
                .getConstructor(String.class, int.class)
                .newInstance(alias, purposes);
        set(builder, "setKeySize", int.class, keyBits);
        return (AlgorithmParameterSpec) build(builder);
    }

    /** The two builders share these methods' names, and no type. */
    private Object build(Object builder) throws ReflectiveOperationException, UnsupportedException {
        if (algorithm.equals("AES")) {
            setName(builder, "setBlockModes", mode);
            // The host can check a ciphertext only if it chose the nonce.
            set(builder, "setRandomizedEncryptionRequired", boolean.class, false);
        }
        if (digest != null) {
            setName(builder, "setDigests", digest);
        }
        if (padding != null) {
            setName(builder, purposes == SIGN ? "setSignaturePaddings" : "setEncryptionPaddings", padding);
        }
        if ("OAEPPadding".equals(padding)) {
            allowMaskDigest(builder);
        }
        if (strongBox) {
            askForStrongBox(builder);
        }
        return builder.getClass().getMethod("build").invoke(builder);
    }

    private void allowMaskDigest(Object builder) throws ReflectiveOperationException {
        if (digest.equals("SHA-1")) {
            return;
        }
        try {
            setName(builder, "setMgf1Digests", digest);
        } catch (NoSuchMethodException beforeAndroid15) {
            // Android 14 allows the key's own digests, and earlier ones refuse all but SHA-1 in Cipher.init.
        }
    }

    private static void askForStrongBox(Object builder) throws ReflectiveOperationException, UnsupportedException {
        try {
            set(builder, "setIsStrongBoxBacked", boolean.class, true);
        } catch (NoSuchMethodException beforeAndroid9) {
            throw new UnsupportedException("this device has no StrongBox, which takes Android 9 or later");
        }
    }

    private static void setName(Object builder, String method, String name) throws ReflectiveOperationException {
        set(builder, method, String[].class, new String[] {name});
    }

    private static void set(Object builder, String method, Class<?> type, Object value)
            throws ReflectiveOperationException {
        builder.getClass().getMethod(method, type).invoke(builder, value);
    }
}
