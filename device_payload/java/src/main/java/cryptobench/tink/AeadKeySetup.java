package cryptobench.tink;

import com.google.crypto.tink.Aead;
import com.google.crypto.tink.KeysetHandle;
import cryptobench.operation.Operation;
import cryptobench.operation.Pattern;
import cryptobench.protocol.Job;
import cryptobench.protocol.Proofs;
import java.io.IOException;
import java.security.GeneralSecurityException;

/** Gets an {@code Aead} from a keyset again and again. */
final class AeadKeySetup implements Operation {
    private static final int MESSAGE_BYTES = 64;

    private final Job job;
    private final KeysetHandle[] keysets;
    private Aead aead;

    AeadKeySetup(Job job) throws GeneralSecurityException {
        this.job = job;
        keysets = new KeysetHandle[job.pool()];
        for (int slot = 0; slot < keysets.length; slot++) {
            keysets[slot] = Keysets.forAead(job, slot);
        }
        // Only this shows whether the platform has the cipher.
        Keysets.aead(keysets[0]);
    }

    @Override
    public String provider() {
        return TinkOperations.PROVIDER;
    }

    @Override
    public int run(int slot) throws GeneralSecurityException {
        aead = Keysets.aead(keysets[slot]);
        return 0;
    }

    @Override
    public void wipe() {
        aead = null;
    }

    @Override
    public void prove(Proofs proofs, int[] slots) throws GeneralSecurityException, IOException {
        int last = slots[slots.length - 1];
        byte[] sealed = aead.encrypt(new Pattern(job).message(last, MESSAGE_BYTES), Inputs.aad(job));
        new Sealed(job).prove(proofs, last, "output", sealed);
    }
}
