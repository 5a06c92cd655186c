package cryptobench.keystore;

import cryptobench.operation.Outputs;
import cryptobench.operation.Pattern;
import cryptobench.protocol.Job;
import cryptobench.protocol.Proofs;
import cryptobench.timing.Clock;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.Key;

/** Times {@code init} alone, under each slot's own key. The operation that it begins is finished off the clock. */
final class KeyInit extends KeystoreOperation {
    private static final int MESSAGE_BYTES = 64;

    private final Call call;
    private final Clock clock;
    private final Key[] keys;
    private final byte[][] messages;
    private final Outputs outputs;

    KeyInit(Job job, Vault vault, Call call, Clock clock) throws GeneralSecurityException, IOException {
        this.call = call;
        this.clock = clock;
        keys = new Key[job.pool()];
        messages = new byte[job.pool()][];
        outputs = new Outputs(job.pool());
        Pattern pattern = new Pattern(job);
        for (int slot = 0; slot < keys.length; slot++) {
            keys[slot] = vault.load(slot);
            messages[slot] = pattern.message(slot, MESSAGE_BYTES);
        }
    }

    @Override
    int work(int slot) throws GeneralSecurityException {
        call.init(keys[slot], slot);
        clock.pause();
        outputs.keep(slot, call.finish(messages[slot]));
        clock.resume();
        return 0;
    }

    @Override
    public void wipe() {
        outputs.wipe();
    }

    @Override
    public void prove(Proofs proofs, int[] slots) throws Exception {
        outputs.prove(proofs, new int[] {slots[slots.length - 1]}, "output");
        for (int slot : slots) {
            KeyFacts.of(keys[slot]).prove(proofs, slot);
        }
    }
}
