package cryptobench.cipher;

import cryptobench.library.Library;
import cryptobench.operation.Operation;
import cryptobench.operation.Pattern;
import cryptobench.protocol.Job;
import cryptobench.protocol.Proofs;
import cryptobench.timing.Clock;
import java.io.IOException;
import java.security.GeneralSecurityException;

/** Keys one cipher again and again. */
public final class KeySetup implements Operation {
    private static final int MESSAGE_BYTES = 64;

    private final Engine engine;
    private final Clock clock;
    private final Pattern pattern;

    public KeySetup(Job job, Library library, Clock clock) throws GeneralSecurityException, IOException {
        this.clock = clock;
        engine = Engine.open(job, library, true);
        pattern = new Pattern(job);
    }

    @Override
    public String provider() {
        return engine.provider();
    }

    @Override
    public int run(int slot) throws GeneralSecurityException {
        engine.allow(true, slot, clock);
        engine.init(true, slot, slot);
        return 0;
    }

    @Override
    public void wipe() {
        // The only output is the cipher's state, which each operation replaces.
    }

    @Override
    public void prove(Proofs proofs, int[] slots) throws GeneralSecurityException, IOException {
        int last = slots[slots.length - 1];
        byte[] output = new byte[engine.capacityFor(MESSAGE_BYTES)];
        engine.addAad();
        int length = engine.finish(pattern.message(last, MESSAGE_BYTES), MESSAGE_BYTES, output);
        proofs.send(last, "output", output, length);
    }
}
