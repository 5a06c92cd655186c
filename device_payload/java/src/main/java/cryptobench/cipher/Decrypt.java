package cryptobench.cipher;

import cryptobench.library.Library;
import cryptobench.operation.BufferedOperation;
import cryptobench.operation.Outputs;
import cryptobench.operation.Pattern;
import cryptobench.protocol.Job;
import cryptobench.protocol.Proofs;
import cryptobench.timing.Clock;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import javax.crypto.BadPaddingException;

/** Decrypts one whole message that the same library encrypted beforehand. */
public final class Decrypt extends BufferedOperation {
    private final Engine engine;
    private final Clock clock;
    private final byte[][] ciphertexts;

    public Decrypt(Job job, Library library, Clock clock) throws GeneralSecurityException, IOException {
        this.clock = clock;
        ciphertexts = encryptAll(job, library);
        engine = Engine.open(job, library, false);
        outputs = new Outputs(job.pool(), engine.capacityFor(ciphertexts[0].length));
    }

    private static byte[][] encryptAll(Job job, Library library) throws GeneralSecurityException, IOException {
        Engine engine = Engine.open(job, library, true);
        Pattern pattern = new Pattern(job);
        int sizeBytes = job.count("size");
        byte[] buffer = new byte[engine.capacityFor(sizeBytes)];
        byte[][] ciphertexts = new byte[job.pool()][];
        for (int slot = 0; slot < ciphertexts.length; slot++) {
            engine.begin(true, 0, slot);
            int length = engine.finish(pattern.message(slot, sizeBytes), sizeBytes, buffer);
            ciphertexts[slot] = Arrays.copyOf(buffer, length);
        }
        return ciphertexts;
    }

    @Override
    public String provider() {
        return engine.provider();
    }

    @Override
    public int run(int slot) throws GeneralSecurityException {
        byte[] ciphertext = ciphertexts[slot];
        engine.allow(false, slot, clock);
        engine.begin(false, 0, slot);
        return outputs.close(slot, engine.finish(ciphertext, ciphertext.length, outputs.open(slot)));
    }

    @Override
    public void prove(Proofs proofs, int[] slots) throws Exception {
        super.prove(proofs, slots);
        for (int slot : slots) {
            proofs.send(slot, "ciphertext", ciphertexts[slot]);
        }
        if (engine.authenticates()) {
            proofs.sendForgery(acceptsChangedTag());
        }
    }

    /** Spoils slot 0, so it comes last. */
    private boolean acceptsChangedTag() throws GeneralSecurityException {
        byte[] forged = ciphertexts[0];
        forged[forged.length - 1] ^= 1;
        engine.allow(false, 0);
        engine.begin(false, 0, 0);
        try {
            engine.finish(forged, forged.length, outputs.open(0));
            return true;
        } catch (BadPaddingException refused) {
            return false;
        }
    }
}
