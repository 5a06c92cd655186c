package cryptobench.publickey;

import cryptobench.library.Library;
import cryptobench.protocol.Job;
import cryptobench.timing.Clock;
import java.io.IOException;
import java.security.GeneralSecurityException;

/** Hashes and signs a message, under a key that is already set. */
public final class Sign extends SignatureOperation {
    public Sign(Job job, Library library, Clock clock) throws GeneralSecurityException, IOException {
        super(job, library, clock);
        signature.initSign(new Keys(job, library).privateKey());
    }

    @Override
    public int run(int slot) throws Exception {
        messages.feed(slot, this);
        return outputs.keep(slot, signature.sign());
    }
}
