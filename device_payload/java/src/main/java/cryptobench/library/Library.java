package cryptobench.library;

import java.security.GeneralSecurityException;
import java.security.InvalidAlgorithmParameterException;
import java.security.InvalidKeyException;
import java.security.KeyFactory;
import java.security.KeyPairGenerator;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.Provider;
import java.security.Security;
import java.security.Signature;
import javax.crypto.Cipher;
import javax.crypto.KeyAgreement;
import javax.crypto.Mac;
import javax.crypto.NoSuchPaddingException;
import javax.crypto.SecretKeyFactory;

/** Where JCA's engines come from: one provider, or whichever installed one JCA picks. */
public final class Library {
    private final String name;
    private final String version;
    private final Provider provider;

    /** A null provider leaves the choice to JCA. */
    Library(String name, String version, Provider provider) {
        this.name = name;
        this.version = version;
        this.provider = provider;
    }

    /** Whether this is how JCA says that it lacks an algorithm, a padding, a key size or a parameter. */
    public static boolean isRefusal(GeneralSecurityException fault) {
        return fault instanceof NoSuchAlgorithmException
                || fault instanceof NoSuchPaddingException
                || fault instanceof InvalidKeyException
                || fault instanceof InvalidAlgorithmParameterException;
    }

    public String name() {
        return name;
    }

    public String version() {
        return version;
    }

    /** Only then may Bouncy Castle's own API stand in for JCA. */
    public boolean isBundledBouncyCastle() {
        return name.equals("bouncycastle");
    }

    /** Null if JCA chooses. */
    public Provider provider() {
        return provider;
    }

    public Cipher cipher(String name) throws GeneralSecurityException {
        return provider == null ? Cipher.getInstance(name) : Cipher.getInstance(name, provider);
    }

    public MessageDigest digest(String name) throws NoSuchAlgorithmException {
        return provider == null ? MessageDigest.getInstance(name) : MessageDigest.getInstance(name, provider);
    }

    public Mac mac(String name) throws NoSuchAlgorithmException {
        return provider == null ? Mac.getInstance(name) : Mac.getInstance(name, provider);
    }

    public SecretKeyFactory secretKeyFactory(String name) throws NoSuchAlgorithmException {
        return provider == null
                ? SecretKeyFactory.getInstance(name)
                : SecretKeyFactory.getInstance(name, provider);
    }

    public KeyFactory keyFactory(String name) throws NoSuchAlgorithmException {
        return provider == null ? KeyFactory.getInstance(name) : KeyFactory.getInstance(name, provider);
    }

    public KeyPairGenerator keyPairGenerator(String name) throws NoSuchAlgorithmException {
        return provider == null
                ? KeyPairGenerator.getInstance(name)
                : KeyPairGenerator.getInstance(name, provider);
    }

    public KeyAgreement keyAgreement(String name) throws NoSuchAlgorithmException {
        return provider == null ? KeyAgreement.getInstance(name) : KeyAgreement.getInstance(name, provider);
    }

    public Signature signature(String name) throws NoSuchAlgorithmException {
        return provider == null ? Signature.getInstance(name) : Signature.getInstance(name, provider);
    }

    /** Whether the library offers a service, such as {@code KeyFactory}, under that name. */
    public boolean offers(String type, String name) {
        for (Provider candidate : provider == null ? Security.getProviders() : new Provider[] {provider}) {
            if (candidate.getService(type, name) != null) {
                return true;
            }
        }
        return false;
    }
}
