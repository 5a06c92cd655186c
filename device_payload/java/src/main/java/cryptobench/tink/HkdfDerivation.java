package cryptobench.tink;

import com.google.crypto.tink.subtle.Hkdf;
import cryptobench.library.JcaNames;
import cryptobench.protocol.Job;
import java.security.GeneralSecurityException;
import javax.crypto.Mac;

/** {@code subtle.Hkdf}. A keyset's HKDF fixes the secret and the salt, which change here with each call. */
final class HkdfDerivation extends TinkOperation {
    private static final byte[] NO_INFO = {};

    private final byte[][] secrets;
    private final byte[][] salts;
    private final int keyBytes;
    private final String mac;

    HkdfDerivation(Job job) throws GeneralSecurityException {
        super(job);
        secrets = job.slots("key");
        salts = job.slots("nonce");
        keyBytes = job.count("key_bits") / 8;
        mac = JcaNames.mac(job);
        // Tink takes it from the platform, which may lack it.
        Mac.getInstance(mac);
    }

    @Override
    public int run(int slot) throws GeneralSecurityException {
        return outputs.keep(slot, Hkdf.computeHkdf(mac, secrets[slot], salts[slot], NO_INFO, keyBytes));
    }
}
