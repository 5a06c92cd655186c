package cryptobench.operation;

import cryptobench.protocol.Proofs;

/** An operation whose proof is the output that each slot holds. */
public abstract class BufferedOperation implements Operation {
    protected Outputs outputs;

    @Override
    public void wipe() {
        outputs.wipe();
    }

    @Override
    public void prove(Proofs proofs, int[] slots) throws Exception {
        outputs.prove(proofs, slots, "output");
    }
}
