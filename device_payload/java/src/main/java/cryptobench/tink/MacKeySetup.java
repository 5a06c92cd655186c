package cryptobench.tink;

import com.google.crypto.tink.KeysetHandle;
import com.google.crypto.tink.Mac;
import com.google.crypto.tink.mac.MacConfig2026;
import cryptobench.operation.Operation;
import cryptobench.operation.Pattern;
import cryptobench.protocol.Job;
import cryptobench.protocol.Proofs;
import java.io.IOException;
import java.security.GeneralSecurityException;

/** Gets a {@code Mac} from a keyset again and again. */
final class MacKeySetup implements Operation {
    private static final int MESSAGE_BYTES = 64;

    private final KeysetHandle[] keysets;
    private final Pattern pattern;
    private Mac mac;

    MacKeySetup(Job job) throws GeneralSecurityException, IOException {
        keysets = new KeysetHandle[job.pool()];
        for (int slot = 0; slot < keysets.length; slot++) {
            keysets[slot] = Keysets.forMac(job, slot);
        }
        pattern = new Pattern(job);
    }

    @Override
    public String provider() {
        return TinkOperations.PROVIDER;
    }

    @Override
    public int run(int slot) throws GeneralSecurityException {
        mac = keysets[slot].getPrimitive(MacConfig2026.get(), Mac.class);
        return 0;
    }

    @Override
    public void wipe() {
        mac = null;
    }

    @Override
    public void prove(Proofs proofs, int[] slots) throws GeneralSecurityException, IOException {
        int last = slots[slots.length - 1];
        proofs.send(last, "output", mac.computeMac(pattern.message(last, MESSAGE_BYTES)));
    }
}
