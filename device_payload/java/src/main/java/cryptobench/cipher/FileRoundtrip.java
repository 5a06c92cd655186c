package cryptobench.cipher;

import cryptobench.library.Library;
import cryptobench.operation.Operation;
import cryptobench.operation.Pattern;
import cryptobench.operation.Sink;
import cryptobench.protocol.Job;
import cryptobench.protocol.Proof;
import cryptobench.protocol.Proofs;
import cryptobench.system.Scratch;
import cryptobench.timing.Clock;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.GeneralSecurityException;

/** Encrypts a file into a second and decrypts that into a third, each time with a new cipher and key. */
public final class FileRoundtrip implements Operation, Sink {
    private static final int BUFFER_BYTES = 64 << 10;

    private final Engine engine;
    private final Pipe pipe;
    private final Clock clock;
    private final byte[] buffer = new byte[BUFFER_BYTES];
    private final File plaintext;
    private final File[] ciphertexts;
    private final File[] outputs;
    private OutputStream writing;

    public FileRoundtrip(Job job, Library library, Clock clock) throws GeneralSecurityException, IOException {
        this.clock = clock;
        engine = Engine.open(job, library, true);
        pipe = new Pipe(engine, BUFFER_BYTES, job.number("size"));
        String folder = job.text("work_dir");
        plaintext = Scratch.name(folder, "plaintext");
        ciphertexts = new File[job.pool()];
        outputs = new File[job.pool()];
        for (int slot = 0; slot < outputs.length; slot++) {
            ciphertexts[slot] = Scratch.name(folder, "ciphertext-" + slot);
            outputs[slot] = Scratch.name(folder, "output-" + slot);
        }
        writePlaintext(new Pattern(job), job.number("size"));
    }

    private void writePlaintext(Pattern pattern, long sizeBytes) throws IOException {
        try (OutputStream file = Scratch.create(plaintext)) {
            for (long position = 0; position < sizeBytes; position += BUFFER_BYTES) {
                int count = (int) Math.min(BUFFER_BYTES, sizeBytes - position);
                pattern.fill(0, position, buffer, count);
                file.write(buffer, 0, count);
            }
        }
    }

    @Override
    public String provider() {
        return engine.provider();
    }

    @Override
    public int run(int slot) throws Exception {
        // Overwriting would time the freeing of the last files, and make ext4 flush the new ones.
        clock.pause();
        remove(slot);
        clock.resume();
        convert(true, slot, plaintext, ciphertexts[slot]);
        return convert(false, slot, ciphertexts[slot], outputs[slot]);
    }

    /** Gives the word of the file that it read. */
    private int convert(boolean encrypt, int slot, File source, File target) throws Exception {
        engine.renew(slot);
        pipe.begin(encrypt, slot, slot, this);
        try (InputStream input = new FileInputStream(source);
                OutputStream output = Scratch.create(target)) {
            writing = output;
            int count = input.read(buffer);
            int word = Proof.word(buffer, count);
            for (; count >= 0; count = input.read(buffer)) {
                pipe.accept(buffer, count);
            }
            pipe.finish();
            return word;
        }
    }

    @Override
    public void accept(byte[] data, int count) throws IOException {
        writing.write(data, 0, count);
    }

    private void remove(int slot) {
        ciphertexts[slot].delete();
        outputs[slot].delete();
    }

    /**
     * Spoils the files, and keeps their pages until the next operation needs them. Pages that are freed sooner go to
     * a rival, and a virtual machine's fresh ones can cost more than the cipher.
     */
    @Override
    public void wipe() {
        for (int slot = 0; slot < outputs.length; slot++) {
            spoil(ciphertexts[slot]);
            spoil(outputs[slot]);
        }
    }

    private static void spoil(File file) {
        try {
            Scratch.lengthen(file);
        } catch (IOException fault) {
            throw new IllegalStateException("cannot spoil " + file, fault);
        }
    }

    @Override
    public void prove(Proofs proofs, int[] slots) throws IOException {
        for (int slot : slots) {
            proofs.send(slot, "ciphertext", read(ciphertexts[slot], proofs.begin()));
            proofs.send(slot, "output", read(outputs[slot], proofs.begin()));
        }
        pipe.proveHolding(proofs);
    }

    private Proof read(File file, Proof proof) throws IOException {
        try (InputStream input = new FileInputStream(file)) {
            for (int count = input.read(buffer); count >= 0; count = input.read(buffer)) {
                proof.add(buffer, count);
            }
        }
        return proof;
    }
}
