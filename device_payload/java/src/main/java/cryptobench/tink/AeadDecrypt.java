package cryptobench.tink;

import com.google.crypto.tink.Aead;
import cryptobench.operation.Messages;
import cryptobench.protocol.Job;
import cryptobench.protocol.Proofs;
import cryptobench.protocol.UnsupportedException;
import java.io.IOException;
import java.security.GeneralSecurityException;

/** {@code Aead.decrypt}, of a message that Tink encrypted beforehand. */
final class AeadDecrypt extends TinkOperation {
    private final Aead aead;
    private final Sealed format;
    private final byte[] aad;
    private final byte[][] ciphertexts;
    private final boolean holdsLongMessage;

    AeadDecrypt(Job job) throws GeneralSecurityException, IOException, UnsupportedException {
        super(job);
        aead = Keysets.aead(Keysets.forAead(job, 0));
        format = new Sealed(job);
        aad = Inputs.aad(job);
        // Each ciphertext takes its message's place, so that a long message is not held twice.
        ciphertexts = Inputs.messages(job);
        for (int slot = 0; slot < ciphertexts.length; slot++) {
            ciphertexts[slot] = aead.encrypt(ciphertexts[slot], aad);
        }
        holdsLongMessage = Messages.stream(job);
    }

    @Override
    public int run(int slot) throws GeneralSecurityException {
        return outputs.keep(slot, aead.decrypt(ciphertexts[slot], aad));
    }

    @Override
    public void prove(Proofs proofs, int[] slots) throws Exception {
        super.prove(proofs, slots);
        for (int slot : slots) {
            format.prove(proofs, slot, "ciphertext", ciphertexts[slot]);
        }
        if (holdsLongMessage) {
            proofs.sendHeld();
        }
        proofs.sendForgery(acceptsChangedTag());
    }

    /** Spoils slot 0, so it comes last. */
    private boolean acceptsChangedTag() {
        byte[] forged = ciphertexts[0];
        forged[forged.length - 1] ^= 1;
        try {
            aead.decrypt(forged, aad);
            return true;
        } catch (GeneralSecurityException refused) {
            return false;
        }
    }
}
