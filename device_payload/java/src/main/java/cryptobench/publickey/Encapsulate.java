package cryptobench.publickey;

import cryptobench.library.Library;
import cryptobench.operation.BufferedOperation;
import cryptobench.operation.Outputs;
import cryptobench.protocol.Job;
import cryptobench.protocol.Proofs;

/** Makes a secret and its ciphertext for the host's public key. */
public final class Encapsulate extends BufferedOperation {
    private final Kem kem;
    private final Outputs ciphertexts;

    public Encapsulate(Job job, Library library) throws Exception {
        kem = Kem.open(job, library);
        outputs = new Outputs(job.pool());
        ciphertexts = new Outputs(job.pool());
    }

    @Override
    public String provider() {
        return kem.provider();
    }

    @Override
    public int run(int slot) throws Exception {
        return kem.encapsulate(slot, outputs, ciphertexts);
    }

    @Override
    public void wipe() {
        super.wipe();
        ciphertexts.wipe();
    }

    @Override
    public void prove(Proofs proofs, int[] slots) throws Exception {
        super.prove(proofs, slots);
        ciphertexts.prove(proofs, slots, "ciphertext");
    }
}
