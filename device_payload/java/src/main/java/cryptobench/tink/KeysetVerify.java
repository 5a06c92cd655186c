package cryptobench.tink;

import com.google.crypto.tink.PublicKeyVerify;
import com.google.crypto.tink.signature.SignatureConfig2026;
import cryptobench.protocol.Job;
import cryptobench.protocol.Proofs;
import cryptobench.protocol.UnsupportedException;
import java.io.IOException;
import java.security.GeneralSecurityException;

/** {@code PublicKeyVerify.verify}, which throws if it refuses the host's signature. */
final class KeysetVerify extends TinkOperation {
    private final PublicKeyVerify verifier;
    private final byte[][] messages;
    private final byte[][] given;
    private final byte[] forged;

    KeysetVerify(Job job) throws GeneralSecurityException, IOException, UnsupportedException {
        super(job);
        verifier =
                Keysets.of(SigningKeys.publicKey(job)).getPrimitive(SignatureConfig2026.get(), PublicKeyVerify.class);
        messages = Inputs.messages(job);
        given = job.slots("given");
        forged = job.bytes("forged");
    }

    @Override
    public int run(int slot) throws GeneralSecurityException {
        byte[] output = outputs.open(slot);
        verifier.verify(given[slot], messages[slot]);
        output[0] = 1;
        return outputs.close(slot, 1);
    }

    @Override
    public void prove(Proofs proofs, int[] slots) throws Exception {
        super.prove(proofs, slots);
        proofs.sendForgery(acceptsForgery());
    }

    private boolean acceptsForgery() {
        try {
            verifier.verify(forged, messages[0]);
            return true;
        } catch (GeneralSecurityException refused) {
            return false;
        }
    }
}
