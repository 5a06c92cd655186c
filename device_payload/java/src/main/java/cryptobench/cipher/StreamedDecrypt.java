package cryptobench.cipher;

import cryptobench.library.Library;
import cryptobench.operation.Messages;
import cryptobench.operation.Operation;
import cryptobench.operation.Pattern;
import cryptobench.operation.Sink;
import cryptobench.protocol.Job;
import cryptobench.protocol.Proof;
import cryptobench.protocol.Proofs;
import cryptobench.timing.Clock;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.util.Arrays;

/** Decrypts a message too long to hold. A second cipher makes each piece while the clock is stopped. */
public final class StreamedDecrypt implements Operation {
    private final Engine encrypter;
    private final Engine decrypter;
    private final Pipe encrypting;
    private final Pipe decrypting;
    private final Clock clock;
    private final Pattern pattern;
    private final long sizeBytes;
    private final int tailBytes;
    private final byte[] window = new byte[Messages.WINDOW_BYTES];
    private final Proof[] ciphertexts;
    private final Proof[] outputs;
    private final Sink ciphertextSink = this::decrypt;
    private final Sink outputSink = this::record;
    private int current;

    public StreamedDecrypt(Job job, Library library, Clock clock) throws GeneralSecurityException, IOException {
        this.clock = clock;
        sizeBytes = job.number("size");
        tailBytes = job.tailBytes();
        encrypter = Engine.open(job, library, true);
        decrypter = Engine.open(job, library, false);
        encrypting = new Pipe(encrypter, window.length, sizeBytes);
        decrypting = new Pipe(decrypter, window.length, sizeBytes);
        pattern = new Pattern(job);
        ciphertexts = new Proof[job.pool()];
        outputs = new Proof[job.pool()];
    }

    @Override
    public String provider() {
        return decrypter.provider();
    }

    @Override
    public int run(int slot) throws Exception {
        decrypter.allow(false, slot, clock);
        decrypting.begin(false, 0, slot, outputSink);
        clock.pause();
        encrypt(slot);
        clock.resume();
        decrypting.finish();
        return outputs[slot].word();
    }

    private void encrypt(int slot) throws Exception {
        current = slot;
        ciphertexts[slot] = new Proof(tailBytes);
        outputs[slot] = new Proof(tailBytes);
        encrypter.allow(true, slot);
        encrypting.begin(true, 0, slot, ciphertextSink);
        for (long position = 0; position < sizeBytes; position += window.length) {
            int count = (int) Math.min(window.length, sizeBytes - position);
            pattern.fill(slot, position, window, count);
            encrypting.accept(window, count);
        }
        encrypting.finish();
    }

    /** Called with the clock stopped. */
    private void decrypt(byte[] ciphertext, int count) throws Exception {
        ciphertexts[current].add(ciphertext, count);
        clock.resume();
        decrypting.accept(ciphertext, count);
        clock.pause();
    }

    /** Called with the clock running. */
    private void record(byte[] plaintext, int count) {
        clock.pause();
        outputs[current].add(plaintext, count);
        clock.resume();
    }

    @Override
    public void wipe() {
        Arrays.fill(ciphertexts, null);
        Arrays.fill(outputs, null);
    }

    @Override
    public void prove(Proofs proofs, int[] slots) {
        for (int slot : slots) {
            proofs.send(slot, "output", outputs[slot]);
            proofs.send(slot, "ciphertext", ciphertexts[slot]);
        }
        decrypting.proveHolding(proofs);
    }
}
