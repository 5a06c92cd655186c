package cryptobench.cipher;

import cryptobench.library.Library;
import cryptobench.operation.Passwords;
import cryptobench.protocol.Job;
import java.security.GeneralSecurityException;
import java.security.InvalidAlgorithmParameterException;
import java.security.NoSuchAlgorithmException;
import java.security.spec.AlgorithmParameterSpec;
import java.util.Arrays;
import javax.crypto.Cipher;
import javax.crypto.NoSuchPaddingException;
import javax.crypto.SecretKey;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.PBEKeySpec;
import javax.crypto.spec.PBEParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** A cipher through {@link Cipher}, as an app uses it. */
final class JcaEngine extends Engine {
    /** Providers ask for more room than they fill. */
    private static final int SLACK_BYTES = 32;

    private final Library library;
    private final String transformation;
    private final String keyAlgorithm;
    private final boolean pbe;
    private final SecretKey[] secretKeys;
    private final AlgorithmParameterSpec[] parameters;
    private Cipher cipher;

    private JcaEngine(Job job, Library library, String transformation, boolean encrypt)
            throws GeneralSecurityException {
        super(job);
        this.library = library;
        this.transformation = transformation;
        keyAlgorithm = CipherNames.keyAlgorithm(job);
        pbe = CipherNames.isPbe(job);
        cipher = library.cipher(transformation);
        secretKeys = new SecretKey[keys.length];
        for (int key = 0; key < keys.length; key++) {
            secretKeys[key] = secretKey(key);
        }
        parameters = new AlgorithmParameterSpec[decoy + 1];
        for (int nonce = 0; nonces != null && nonce <= decoy; nonce++) {
            parameters[nonce] = parameters(job, nonce);
        }
        init(encrypt, keys.length - 1, decoy);
        if (job.text("mode", "").equals("GCM-SIV") && takesAnyModeForGcm()) {
            throw new NoSuchAlgorithmException(provider() + " has no GCM-SIV, and would run GCM in its place");
        }
    }

    /** The system's Bouncy Castle long looked only at how a mode's name starts. */
    private boolean takesAnyModeForGcm() {
        try {
            Cipher.getInstance(keyAlgorithm + "/GCM-OF-NO-KIND/NoPadding", cipher.getProvider());
            return true;
        } catch (GeneralSecurityException refused) {
            return false;
        }
    }

    static JcaEngine open(Job job, Library library, boolean encrypt) throws GeneralSecurityException {
        GeneralSecurityException refusal = null;
        for (String transformation : CipherNames.transformations(job)) {
            try {
                return new JcaEngine(job, library, transformation, encrypt);
            } catch (NoSuchAlgorithmException | NoSuchPaddingException unknown) {
                refusal = refusal == null ? unknown : refusal;
            }
        }
        throw refusal;
    }

    private SecretKey secretKey(int index) throws GeneralSecurityException {
        byte[] key = keys[index];
        if (pbe) {
            // Without a salt this key is only the password, and each init derives from it.
            return library.secretKeyFactory(transformation).generateSecret(new PBEKeySpec(Passwords.of(key)));
        }
        if (keyAlgorithm.equals("DESede") && key.length == 16) {
            // The JDK takes two-key 3DES only as K1, K2, K1.
            key = Arrays.copyOf(key, 24);
            System.arraycopy(key, 0, key, 16, 8);
        }
        return new SecretKeySpec(key, keyAlgorithm);
    }

    private AlgorithmParameterSpec parameters(Job job, int index) throws GeneralSecurityException {
        byte[] nonce = nonces[index];
        if (pbe) {
            return new PBEParameterSpec(nonce, index == decoy ? 1 : job.count("iterations"));
        }
        if (CipherNames.isLikeGcm(job)) {
            return new GCMParameterSpec(TAG_BITS, nonce);
        }
        if (transformation.equals("ChaCha20") && library.name().equals("sunjce")) {
            return jdkChaCha20Parameters(nonce);
        }
        return new IvParameterSpec(nonce);
    }

    private static AlgorithmParameterSpec jdkChaCha20Parameters(byte[] nonce) throws GeneralSecurityException {
        try {
            return (AlgorithmParameterSpec) Class.forName("javax.crypto.spec.ChaCha20ParameterSpec")
                    .getConstructor(byte[].class, int.class)
                    .newInstance(nonce, 0);
        } catch (ReflectiveOperationException refused) {
            throw new InvalidAlgorithmParameterException(refused);
        }
    }

    Cipher cipher() {
        return cipher;
    }

    @Override
    String provider() {
        return cipher.getProvider().getName();
    }

    @Override
    void renew(int key) throws GeneralSecurityException {
        cipher = library.cipher(transformation);
        secretKeys[key] = secretKey(key);
    }

    /** On Android each init chooses the provider again. An app pays for that, so it is timed. */
    @Override
    void initCipher(boolean encrypt, int key, int nonce) throws GeneralSecurityException {
        int direction = encrypt ? Cipher.ENCRYPT_MODE : Cipher.DECRYPT_MODE;
        if (nonces == null) {
            cipher.init(direction, secretKeys[key]);
        } else {
            cipher.init(direction, secretKeys[key], parameters[nonce]);
        }
    }

    @Override
    void addAad() {
        if (aad != null) {
            cipher.updateAAD(aad);
        }
    }

    @Override
    int capacityFor(int inputBytes) {
        return Math.max(cipher.getOutputSize(inputBytes), inputBytes) + SLACK_BYTES;
    }

    @Override
    int update(byte[] input, int offset, int count, byte[] output) throws GeneralSecurityException {
        return cipher.update(input, offset, count, output, 0);
    }

    @Override
    int finish(byte[] input, int count, byte[] output) throws GeneralSecurityException {
        return cipher.doFinal(input, 0, count, output, 0);
    }
}
