package cryptobench.digest;

import cryptobench.library.Library;
import cryptobench.operation.BufferedOperation;
import cryptobench.operation.Messages;
import cryptobench.operation.Outputs;
import cryptobench.operation.Sink;
import cryptobench.protocol.Job;
import cryptobench.timing.Clock;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;

/** The digest of a message. */
public final class Hash extends BufferedOperation implements Sink {
    private final MessageDigest digest;
    private final Messages messages;

    public Hash(Job job, Library library, Clock clock) throws GeneralSecurityException, IOException {
        digest = library.digest(job.text("algorithm"));
        messages = new Messages(job, clock);
        outputs = new Outputs(job.pool(), digest.getDigestLength());
    }

    @Override
    public String provider() {
        return digest.getProvider().getName();
    }

    @Override
    public int run(int slot) throws Exception {
        messages.feed(slot, this);
        byte[] output = outputs.open(slot);
        return outputs.close(slot, digest.digest(output, 0, output.length));
    }

    @Override
    public void accept(byte[] data, int count) {
        digest.update(data, 0, count);
    }
}
