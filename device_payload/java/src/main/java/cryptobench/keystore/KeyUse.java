package cryptobench.keystore;

import cryptobench.operation.Outputs;
import cryptobench.protocol.Proofs;
import java.security.Key;

/** One whole message under the key of slot 0. The first operation also finds that key by its alias. */
class KeyUse extends KeystoreOperation {
    final Call call;
    final byte[][] inputs;
    Key key;

    private final Vault vault;
    private final Outputs outputs;

    KeyUse(Vault vault, Call call, byte[][] inputs) {
        this.vault = vault;
        this.call = call;
        this.inputs = inputs;
        outputs = new Outputs(inputs.length);
    }

    @Override
    final int work(int slot) throws Exception {
        if (key == null) {
            key = vault.load(0);
        }
        call.init(key, slot);
        return outputs.keep(slot, call.finish(inputs[slot]));
    }

    @Override
    public final void wipe() {
        outputs.wipe();
    }

    @Override
    public void prove(Proofs proofs, int[] slots) throws Exception {
        outputs.prove(proofs, slots, "output");
        KeyFacts facts = KeyFacts.of(key);
        for (int slot : slots) {
            facts.prove(proofs, slot);
        }
    }
}
