package cryptobench.tink;

import com.google.crypto.tink.Configuration;
import com.google.crypto.tink.KeysetHandle;
import com.google.crypto.tink.Parameters;
import com.google.crypto.tink.signature.SignatureConfig2026;
import cryptobench.operation.Operation;
import cryptobench.protocol.Job;
import cryptobench.protocol.Proofs;
import java.security.GeneralSecurityException;
import java.util.Arrays;

/** {@code KeysetHandle.generateNew}. */
final class SigningKeyGeneration implements Operation {
    private final Configuration configuration = SignatureConfig2026.get();
    private final Job job;
    private final Parameters parameters;
    private final KeysetHandle[] keysets;

    SigningKeyGeneration(Job job) throws GeneralSecurityException {
        this.job = job;
        parameters = SigningKeys.parameters(job);
        keysets = new KeysetHandle[job.pool()];
    }

    @Override
    public String provider() {
        return TinkOperations.PROVIDER;
    }

    @Override
    public int run(int slot) throws GeneralSecurityException {
        keysets[slot] = KeysetHandle.generateNew(parameters, configuration);
        return 0;
    }

    @Override
    public void wipe() {
        Arrays.fill(keysets, null);
    }

    @Override
    public void prove(Proofs proofs, int[] slots) throws GeneralSecurityException {
        for (int slot : slots) {
            byte[][] pair = SigningKeys.rawPair(job, keysets[slot].getPrimary().getKey());
            proofs.send(slot, "private", pair[0]);
            proofs.send(slot, "public", pair[1]);
        }
    }
}
