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
    /** The catalogue's name and JCA's, where they differ. */
    private static final String[][] JCA_NAMES = {{"BLAKE2b", "BLAKE2B-512"}};

    private final MessageDigest digest;
    private final Messages messages;

    public Hash(Job job, Library library, Clock clock) throws GeneralSecurityException, IOException {
        digest = library.digest(jcaName(job.text("algorithm")));
        messages = new Messages(job, clock);
        outputs = new Outputs(job.pool(), digest.getDigestLength());
    }

    private static String jcaName(String algorithm) {
        for (String[] names : JCA_NAMES) {
            if (names[0].equals(algorithm)) {
                return names[1];
            }
        }
        return algorithm;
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
