package cryptobench.cipher;

import cryptobench.library.Library;
import cryptobench.operation.BufferedOperation;
import cryptobench.operation.Messages;
import cryptobench.operation.Outputs;
import cryptobench.protocol.Job;
import cryptobench.timing.Clock;
import java.io.IOException;
import java.security.GeneralSecurityException;

/** Encrypts one whole message under an existing key. */
public final class Encrypt extends BufferedOperation {
    private final Engine engine;
    private final Clock clock;
    private final byte[][] messages;

    public Encrypt(Job job, Library library, Clock clock) throws GeneralSecurityException, IOException {
        this.clock = clock;
        engine = Engine.open(job, library, true);
        messages = Messages.whole(job);
        outputs = new Outputs(job.pool(), engine.capacityFor(job.count("size")));
    }

    @Override
    public String provider() {
        return engine.provider();
    }

    @Override
    public int run(int slot) throws GeneralSecurityException {
        byte[] message = messages[slot];
        engine.allow(true, slot, clock);
        engine.begin(true, 0, slot);
        return outputs.close(slot, engine.finish(message, message.length, outputs.open(slot)));
    }
}
