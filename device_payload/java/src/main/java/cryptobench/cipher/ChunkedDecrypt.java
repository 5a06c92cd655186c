package cryptobench.cipher;

import cryptobench.operation.Operation;
import cryptobench.protocol.Job;
import cryptobench.protocol.Proof;
import cryptobench.protocol.Proofs;
import cryptobench.protocol.UnsupportedException;
import cryptobench.timing.Clock;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;

/** {@code stream_decrypt}: reads a decrypting stream, whose ciphertext is made while the clock is stopped. */
public final class ChunkedDecrypt implements Operation {
    private static final int FORGED_MESSAGE_BYTES = 64;

    private final CipherStreams streams;
    private final Clock clock;
    private final ChunkFeeder feeder;
    private final Holding holding;
    private final Backlog backlog;
    private final byte[] window;
    private final int tailBytes;
    private final StreamProof[] ciphertexts;
    private final Proof[] outputs;

    public ChunkedDecrypt(Job job, CipherStreams streams, Clock clock) throws IOException {
        this.streams = streams;
        this.clock = clock;
        feeder = new ChunkFeeder(job);
        holding = new Holding(streams, feeder.sizeBytes);
        backlog = new Backlog(feeder.windowBytes);
        window = new byte[feeder.windowBytes];
        tailBytes = job.tailBytes();
        ciphertexts = new StreamProof[job.pool()];
        outputs = new Proof[job.pool()];
    }

    @Override
    public String provider() {
        return streams.provider();
    }

    @Override
    public int run(int slot) throws Exception {
        clock.pause();
        Source source = new Source(slot);
        streams.prepare(false, slot);
        try {
            decrypt(slot, source);
        } catch (OutOfMemoryError full) {
            throw holding.explain(full);
        } catch (IOException fault) {
            throw source.refusal == null ? fault : source.refusal;
        }
        clock.resume();
        return outputs[slot].word();
    }

    private void decrypt(int slot, Source source) throws Exception {
        Proof output = new Proof(tailBytes);
        outputs[slot] = output;
        int filled = 0;
        clock.resume();
        InputStream stream = streams.decrypting(slot, source);
        int count;
        while ((count = stream.read(window, filled, Math.min(feeder.chunkBytes, window.length - filled))) >= 0) {
            source.plaintextBytes += count;
            filled += count;
            if (filled == window.length) {
                clock.pause();
                output.add(window, filled);
                // A read that writes nothing must not pass for the one before.
                Arrays.fill(window, (byte) 0);
                filled = 0;
                clock.resume();
            }
        }
        stream.close();
        clock.pause();
        output.add(window, filled);
        Arrays.fill(window, 0, filled, (byte) 0);
    }

    @Override
    public void wipe() {
        Arrays.fill(ciphertexts, null);
        Arrays.fill(outputs, null);
    }

    @Override
    public void prove(Proofs proofs, int[] slots) throws Exception {
        for (int slot : slots) {
            proofs.send(slot, "output", outputs[slot]);
            ciphertexts[slot].send(proofs, slot, "ciphertext");
        }
        holding.prove(proofs);
        if (streams.authenticates()) {
            readShortStream(false);
            proofs.sendForgery(acceptsChangedTag());
        }
    }

    private boolean acceptsChangedTag() throws Exception {
        try {
            readShortStream(true);
            return true;
        } catch (IOException refused) {
            return false;
        }
    }

    private void readShortStream(boolean forged) throws Exception {
        backlog.reset();
        streams.prepare(true, 0);
        try (OutputStream stream = streams.encrypting(0, backlog)) {
            stream.write(new byte[FORGED_MESSAGE_BYTES]);
        }
        byte[] ciphertext = backlog.toByteArray();
        if (forged) {
            ciphertext[ciphertext.length - 1] ^= 1;
        }
        streams.prepare(false, 0);
        InputStream stream = streams.decrypting(0, new ByteArrayInputStream(ciphertext));
        while (stream.read(window) >= 0) {
            continue;
        }
    }

    /** A slot's ciphertext, as if from a file. It is read with the clock running. */
    private final class Source extends InputStream {
        long plaintextBytes;
        /** Why it gave up. A stream may only throw an IOException. */
        UnsupportedException refusal;

        private final OutputStream encrypting;
        private final StreamProof proof = new StreamProof(streams, tailBytes);
        private final byte[] single = new byte[1];
        private long servedBytes;
        private int offset;
        private int checkedOffset;
        private boolean ended;

        Source(int slot) throws Exception {
            ciphertexts[slot] = proof;
            feeder.rewind(slot);
            backlog.reset();
            streams.prepare(true, slot);
            encrypting = streams.encrypting(slot, backlog);
            proof.add(backlog.bytes(), backlog.size());
            holding.begin();
        }

        @Override
        public int read() throws IOException {
            return read(single, 0, 1) < 0 ? -1 : single[0] & 0xff;
        }

        @Override
        public int read(byte[] into, int start, int wanted) throws IOException {
            if (offset == backlog.size()) {
                clock.pause();
                refill();
                clock.resume();
                if (backlog.size() == 0) {
                    return -1;
                }
            } else if (offset - checkedOffset > feeder.windowBytes) {
                clock.pause();
                checkPace();
                clock.resume();
            }
            int count = Math.min(wanted, backlog.size() - offset);
            System.arraycopy(backlog.bytes(), offset, into, start, count);
            offset += count;
            servedBytes += count;
            return count;
        }

        /** An encrypter that holds its message gives it all in one refill, so refills alone would check once. */
        private void checkPace() throws IOException {
            checkedOffset = offset;
            try {
                holding.checkPace(servedBytes);
            } catch (UnsupportedException cause) {
                throw refused(cause);
            }
        }

        private IOException refused(UnsupportedException cause) {
            refusal = cause;
            return new IOException(cause);
        }

        private void refill() throws IOException {
            backlog.reset();
            offset = 0;
            checkedOffset = 0;
            try {
                // A format's own tags are no sign of holding, so count no more than the plaintext made.
                holding.observe(Math.min(servedBytes, feeder.position()), plaintextBytes);
                while (backlog.size() == 0 && !ended) {
                    encryptWindow();
                }
            } catch (UnsupportedException cause) {
                throw refused(cause);
            }
            proof.add(backlog.bytes(), backlog.size());
        }

        private void encryptWindow() throws IOException, UnsupportedException {
            if (feeder.fill()) {
                feeder.writeTo(encrypting);
                holding.observe(feeder.position(), servedBytes + backlog.size());
            } else {
                encrypting.close();
                ended = true;
            }
        }
    }
}
