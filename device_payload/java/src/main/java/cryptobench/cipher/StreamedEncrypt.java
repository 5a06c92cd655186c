package cryptobench.cipher;

import cryptobench.library.Library;
import cryptobench.operation.Messages;
import cryptobench.operation.Operation;
import cryptobench.operation.Sink;
import cryptobench.protocol.Job;
import cryptobench.protocol.Proof;
import cryptobench.protocol.Proofs;
import cryptobench.timing.Clock;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.util.Arrays;

/** Encrypts a message too long to hold. Each piece of the output joins the proof with the clock stopped. */
public final class StreamedEncrypt implements Operation, Sink {
    private final Engine engine;
    private final Clock clock;
    private final Messages messages;
    private final Pipe pipe;
    private final int tailBytes;
    private final Proof[] outputs;
    private Proof output;

    public StreamedEncrypt(Job job, Library library, Clock clock) throws GeneralSecurityException, IOException {
        this.clock = clock;
        engine = Engine.open(job, library, true);
        messages = new Messages(job, clock);
        pipe = new Pipe(engine, Messages.WINDOW_BYTES, job.number("size"));
        tailBytes = job.tailBytes();
        outputs = new Proof[job.pool()];
    }

    @Override
    public String provider() {
        return engine.provider();
    }

    @Override
    public int run(int slot) throws Exception {
        output = new Proof(tailBytes);
        outputs[slot] = output;
        engine.allow(true, slot, clock);
        pipe.begin(true, 0, slot, this);
        messages.feed(slot, pipe);
        pipe.finish();
        return output.word();
    }

    @Override
    public void accept(byte[] data, int count) {
        clock.pause();
        output.add(data, count);
        clock.resume();
    }

    @Override
    public void wipe() {
        Arrays.fill(outputs, null);
    }

    @Override
    public void prove(Proofs proofs, int[] slots) {
        for (int slot : slots) {
            proofs.send(slot, "output", outputs[slot]);
        }
        pipe.proveHolding(proofs);
    }
}
