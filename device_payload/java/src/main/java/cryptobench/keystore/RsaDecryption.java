package cryptobench.keystore;

import cryptobench.protocol.Job;
import cryptobench.protocol.UnsupportedException;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.spec.X509EncodedKeySpec;
import java.util.Arrays;
import javax.crypto.Cipher;

/** Decrypts the host's RSA ciphertexts. */
final class RsaDecryption extends KeyUse {
    private final String digest;
    private final byte[] publicKey;

    RsaDecryption(Job job, KeyTerms terms, Vault vault) {
        super(vault, decryption(terms.digest), job.slots("given"));
        digest = terms.digest;
        publicKey = job.bytes("public_der");
    }

    private static Call decryption(String digest) {
        return digest == null ? new RsaCall(Cipher.DECRYPT_MODE) : new RsaCall(Cipher.DECRYPT_MODE, digest, digest);
    }

    @Override
    void throwIfRefusal(Exception fault) throws Exception {
        super.throwIfRefusal(fault);
        if (key != null && digest != null && !digest.equals("SHA-1") && masksWithSha1()) {
            throw new UnsupportedException("this Keystore's OAEP has MGF1 only over SHA-1, not over " + digest);
        }
    }

    /** Where older hardware has dropped a key's MGF1 digest, Android uses SHA-1 and says nothing. */
    private boolean masksWithSha1() throws GeneralSecurityException {
        byte[] message = {1};
        Call encryption = new RsaCall(Cipher.ENCRYPT_MODE, digest, "SHA-1");
        encryption.init(KeyFactory.getInstance("RSA").generatePublic(new X509EncodedKeySpec(publicKey)), 0);
        byte[] ciphertext = encryption.finish(message);
        try {
            call.init(key, 0);
            return Arrays.equals(call.finish(ciphertext), message);
        } catch (GeneralSecurityException failsToo) {
            return false;
        }
    }
}
