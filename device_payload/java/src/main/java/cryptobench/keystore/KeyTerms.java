package cryptobench.keystore;

import cryptobench.protocol.Job;
import cryptobench.protocol.UnsupportedException;
import java.security.KeyStore;
import java.security.spec.AlgorithmParameterSpec;

/** What a job's key is and may do, in the words of KeyProtection and KeyGenParameterSpec. */
final class KeyTerms {
    static final String HMAC = "HmacSHA256";

    // The purposes, from KeyProperties.
    private static final int ENCRYPT = 1;
    private static final int DECRYPT = 2;
    private static final int SIGN = 4;

    /** JCA's name for the key's algorithm. */
    final String algorithm;
    /** The hash of a signature or of OAEP. Null for a secret key. */
    final String digest;

    private final int keyBits;
    private final int purposes;
    private final boolean strongBox;

    KeyTerms(Job job) throws UnsupportedException {
        strongBox = job.text("library").equals("strongbox");
        String name = job.text("algorithm");
        if (name.equals("AES") && job.text("mode").equals("GCM")) {
            algorithm = name;
            digest = null;
            purposes = ENCRYPT | DECRYPT;
        } else if (name.equals("HMAC")) {
            algorithm = HMAC;
            digest = null;
            purposes = SIGN;
        } else if (name.equals("ECDSA")) {
            algorithm = "EC";
            digest = "SHA-" + Math.min(job.count("key_bits"), 512);
            purposes = SIGN;
        } else if (name.equals("RSA")) {
            // A new key proves itself by a signature.
            boolean isNew = job.text("operation").equals("keygen");
            algorithm = name;
            digest = isNew ? "SHA-256" : job.text("padding").replaceAll("OAEPWith|AndMGF1Padding", "");
            purposes = isNew ? SIGN : DECRYPT;
        } else {
            throw new UnsupportedException("in Keystore, only AES-GCM, HMAC, ECDSA and RSA are measured");
        }
        keyBits = job.count("key_bits");
    }

    boolean isSecret() {
        return digest == null;
    }

    /** JCA's name for a signature under a private key. */
    String signature() {
        return digest.replace("-", "") + (algorithm.equals("EC") ? "withECDSA" : "withRSA");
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
            setName(builder, "setBlockModes", "GCM");
            setName(builder, "setEncryptionPaddings", "NoPadding");
            // The host can check a ciphertext only if it chose the nonce.
            set(builder, "setRandomizedEncryptionRequired", boolean.class, false);
        }
        if (digest != null) {
            setName(builder, "setDigests", digest);
        }
        if (algorithm.equals("RSA") && purposes == SIGN) {
            setName(builder, "setSignaturePaddings", "PKCS1");
        }
        if (algorithm.equals("RSA") && purposes == DECRYPT) {
            setName(builder, "setEncryptionPaddings", "OAEPPadding");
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
