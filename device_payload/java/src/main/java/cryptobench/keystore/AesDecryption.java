package cryptobench.keystore;

import cryptobench.operation.Messages;
import cryptobench.protocol.Job;
import cryptobench.protocol.Proofs;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.Key;
import javax.crypto.BadPaddingException;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;

/** Decrypts what the platform encrypted beforehand, so that the first operation is the key's first use. */
final class AesDecryption extends KeyUse {
    private final boolean hasTag;

    AesDecryption(Job job, Vault vault) throws GeneralSecurityException, IOException {
        super(vault, new AesCall(job, Cipher.DECRYPT_MODE), ciphertexts(job));
        hasTag = job.text("mode").equals("GCM");
    }

    private static byte[][] ciphertexts(Job job) throws GeneralSecurityException, IOException {
        Key inMemory = new SecretKeySpec(job.bytes("key"), "AES");
        Call encryption = new AesCall(job, Cipher.ENCRYPT_MODE);
        byte[][] texts = Messages.whole(job);
        for (int slot = 0; slot < texts.length; slot++) {
            encryption.init(inMemory, slot);
            texts[slot] = encryption.finish(texts[slot]);
        }
        return texts;
    }

    @Override
    public void prove(Proofs proofs, int[] slots) throws Exception {
        super.prove(proofs, slots);
        for (int slot : slots) {
            proofs.send(slot, "ciphertext", inputs[slot]);
        }
        if (hasTag) {
            proofs.sendForgery(acceptsChangedTag());
        }
    }

    private boolean acceptsChangedTag() throws GeneralSecurityException {
        byte[] forged = inputs[0].clone();
        forged[forged.length - 1] ^= 1;
        call.init(key, 0);
        try {
            call.finish(forged);
            return true;
        } catch (BadPaddingException refused) {
            return false;
        }
    }
}
