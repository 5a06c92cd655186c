package cryptobench.digest;

import cryptobench.library.JcaNames;
import cryptobench.library.Library;
import cryptobench.operation.Operation;
import cryptobench.operation.Pattern;
import cryptobench.protocol.Job;
import cryptobench.protocol.Proofs;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import javax.crypto.Mac;
import javax.crypto.SecretKey;

/** Keys one MAC again and again. */
public final class MacKeySetup implements Operation {
    private static final int MESSAGE_BYTES = 64;

    private final Mac mac;
    private final SecretKey[] keys;
    private final Pattern pattern;

    public MacKeySetup(Job job, Library library) throws GeneralSecurityException, IOException {
        keys = new SecretKey[job.pool()];
        for (int slot = 0; slot < keys.length; slot++) {
            keys[slot] = MessageMac.key(job, slot);
        }
        mac = library.mac(JcaNames.mac(job));
        mac.init(keys[keys.length - 1]);
        pattern = new Pattern(job);
    }

    @Override
    public String provider() {
        return mac.getProvider().getName();
    }

    @Override
    public int run(int slot) throws InvalidKeyException {
        mac.init(keys[slot]);
        return 0;
    }

    @Override
    public void wipe() {
        // The only output is the MAC's state, which each operation replaces.
    }

    @Override
    public void prove(Proofs proofs, int[] slots) throws IOException {
        int last = slots[slots.length - 1];
        proofs.send(last, "output", mac.doFinal(pattern.message(last, MESSAGE_BYTES)));
    }
}
