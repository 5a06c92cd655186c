package cryptobench.cipher;

import cryptobench.operation.Operation;
import cryptobench.protocol.Job;
import cryptobench.protocol.Proofs;
import cryptobench.timing.Clock;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** {@code stream_encrypt}: writes a message to an encrypting stream, which writes into memory. */
public final class ChunkedEncrypt implements Operation {
    private final CipherStreams streams;
    private final Clock clock;
    private final ChunkFeeder feeder;
    private final Holding holding;
    private final Backlog backlog;
    private final int tailBytes;
    private final StreamProof[] outputs;
    private long writtenBytes;

    public ChunkedEncrypt(Job job, CipherStreams streams, Clock clock) throws IOException {
        this.streams = streams;
        this.clock = clock;
        feeder = new ChunkFeeder(job);
        holding = new Holding(streams, feeder.sizeBytes);
        backlog = new Backlog(feeder.windowBytes);
        tailBytes = job.tailBytes();
        outputs = new StreamProof[job.pool()];
    }

    @Override
    public String provider() {
        return streams.provider();
    }

    @Override
    public int run(int slot) throws Exception {
        clock.pause();
        try {
            encrypt(slot);
        } catch (OutOfMemoryError full) {
            throw holding.explain(full);
        }
        clock.resume();
        return outputs[slot].word();
    }

    /** The clock runs only while the library does. */
    private void encrypt(int slot) throws Exception {
        outputs[slot] = new StreamProof(streams, tailBytes);
        writtenBytes = 0;
        feeder.rewind(slot);
        holding.begin();
        streams.prepare(true, slot);
        clock.resume();
        OutputStream stream = streams.encrypting(slot, backlog);
        clock.pause();
        while (feeder.fill()) {
            clock.resume();
            feeder.writeTo(stream);
            clock.pause();
            record(slot);
            holding.observe(feeder.position(), writtenBytes);
        }
        clock.resume();
        stream.close();
        clock.pause();
        record(slot);
    }

    private void record(int slot) {
        outputs[slot].add(backlog.bytes(), backlog.size());
        writtenBytes += backlog.size();
        backlog.reset();
    }

    @Override
    public void wipe() {
        Arrays.fill(outputs, null);
    }

    @Override
    public void prove(Proofs proofs, int[] slots) {
        for (int slot : slots) {
            outputs[slot].send(proofs, slot, "output");
        }
        holding.prove(proofs);
    }
}
