package cryptobench.tink;

import com.google.crypto.tink.subtle.Hkdf;
import cryptobench.protocol.Job;
import java.security.GeneralSecurityException;

/** {@code subtle.Hkdf}. A keyset's HKDF fixes the secret and the salt, which change here with each call. */
final class HkdfDerivation extends TinkOperation {
    private static final byte[] NO_INFO = {};

    private final byte[][] secrets;
    private final byte[][] salts;
    private final int keyBytes;

    HkdfDerivation(Job job) {
        super(job);
        secrets = job.slots("key");
        salts = job.slots("nonce");
        keyBytes = job.count("key_bits") / 8;
    }

    @Override
    public int run(int slot) throws GeneralSecurityException {
        return outputs.keep(slot, Hkdf.computeHkdf("HMACSHA256", secrets[slot], salts[slot], NO_INFO, keyBytes));
    }
}
