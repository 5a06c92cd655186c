package cryptobench.publickey;

import cryptobench.library.Library;
import cryptobench.operation.Messages;
import cryptobench.protocol.Job;
import cryptobench.protocol.Proofs;
import cryptobench.timing.Clock;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.SignatureException;

/** Checks the host's signature of a message. */
public final class Verify extends SignatureOperation {
    private final byte[][] given;
    private final byte[] forged;

    public Verify(Job job, Library library, Clock clock) throws GeneralSecurityException, IOException {
        super(job, library, clock);
        signature.initVerify(new Keys(job, library).publicKey());
        given = job.slots("given");
        forged = Messages.stream(job) ? null : job.bytes("forged");
    }

    @Override
    public int run(int slot) throws Exception {
        byte[] output = outputs.open(slot);
        messages.feed(slot, this);
        if (!signature.verify(given[slot])) {
            throw new SignatureException("a good signature was refused");
        }
        output[0] = 1;
        return outputs.close(slot, 1);
    }

    @Override
    public void prove(Proofs proofs, int[] slots) throws Exception {
        super.prove(proofs, slots);
        if (forged != null) {
            proofs.sendForgery(acceptsForgery());
        }
    }

    private boolean acceptsForgery() throws Exception {
        messages.feed(0, this);
        try {
            return signature.verify(forged);
        } catch (SignatureException malformed) {
            return false;
        }
    }
}
