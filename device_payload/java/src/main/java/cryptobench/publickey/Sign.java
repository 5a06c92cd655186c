package cryptobench.publickey;

import cryptobench.library.Library;
import cryptobench.protocol.Job;
import cryptobench.timing.Clock;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.SecureRandom;

/** Hashes and signs a message, under a key that is already set. */
public final class Sign extends SignatureOperation {
    public Sign(Job job, Library library, Clock clock) throws GeneralSecurityException, IOException {
        super(job, library, clock);
        PrivateKey key = new Keys(job, library).privateKey();
        if (job.text("algorithm").startsWith("ML-DSA")) {
            // Fresh randomness, which is FIPS 204's default, makes each call a new draw of the rejection loop.
            signature.initSign(key, new SecureRandom());
        } else {
            signature.initSign(key);
        }
    }

    @Override
    public int run(int slot) throws Exception {
        messages.feed(slot, this);
        return outputs.keep(slot, signature.sign());
    }
}
