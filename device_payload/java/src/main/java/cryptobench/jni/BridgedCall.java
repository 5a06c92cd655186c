package cryptobench.jni;

import cryptobench.operation.BufferedOperation;
import cryptobench.operation.Messages;
import cryptobench.operation.Outputs;
import cryptobench.protocol.Job;
import java.io.IOException;

/** An operation that is one call through JNI. */
final class BridgedCall extends BufferedOperation {
    private static final int TAG_BYTES = 16;

    private final String provider;
    private final boolean encrypts;
    private final byte[][] passwords;
    private final byte[][] nonces;
    private final byte[][] messages;

    BridgedCall(Job job, int operation) throws IOException {
        byte[][] none = new byte[job.pool()][];
        boolean derives = operation == Bridge.KEY_SETUP;
        provider = job.text("library");
        encrypts = operation == Bridge.ENCRYPT;
        passwords = derives ? job.slots("key") : none;
        nonces = job.has("nonce") ? job.slots("nonce") : none;
        messages = derives ? none : Messages.whole(job);
        outputs = new Outputs(job.pool(), encrypts ? job.count("size") + TAG_BYTES : 0);
        Bridge.open(job, 0, job.text("algorithm"), operation);
    }

    @Override
    public String provider() {
        return provider;
    }

    @Override
    public int run(int slot) {
        if (encrypts) {
            return outputs.close(slot, Bridge.encrypt(nonces[slot], messages[slot], outputs.open(slot)));
        }
        return outputs.keep(slot, Bridge.run(passwords[slot], nonces[slot], messages[slot]));
    }
}
