package cryptobench.tink;

import com.google.crypto.tink.Aead;
import cryptobench.operation.Messages;
import cryptobench.operation.Operation;
import cryptobench.protocol.Job;
import cryptobench.protocol.Proofs;
import cryptobench.protocol.UnsupportedException;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.util.Arrays;

/** {@code Aead.encrypt}, which also draws the nonce and allocates the output. */
final class AeadEncrypt implements Operation {
    private final Aead aead;
    private final Sealed format;
    private final byte[] aad;
    private final byte[][] messages;
    private final byte[][] outputs;
    private final boolean holdsLongMessage;

    AeadEncrypt(Job job) throws GeneralSecurityException, IOException, UnsupportedException {
        aead = Keysets.aead(Keysets.forAead(job, 0));
        format = new Sealed(job);
        aad = Inputs.aad(job);
        messages = Inputs.messages(job);
        outputs = new byte[job.pool()][];
        holdsLongMessage = Messages.stream(job);
    }

    @Override
    public String provider() {
        return TinkOperations.PROVIDER;
    }

    @Override
    public int run(int slot) throws GeneralSecurityException {
        outputs[slot] = aead.encrypt(messages[slot], aad);
        return format.word(outputs[slot]);
    }

    @Override
    public void wipe() {
        Arrays.fill(outputs, null);
    }

    @Override
    public void prove(Proofs proofs, int[] slots) {
        for (int slot : slots) {
            format.prove(proofs, slot, "output", outputs[slot]);
        }
        if (holdsLongMessage) {
            proofs.sendHeld();
        }
    }
}
