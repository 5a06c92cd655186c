package cryptobench.publickey;

import cryptobench.library.Library;
import cryptobench.operation.BufferedOperation;
import cryptobench.operation.Outputs;
import cryptobench.protocol.Job;

/** Recovers the secret from the host's ciphertext. */
public final class Decapsulate extends BufferedOperation {
    private final Kem kem;
    private final byte[][] given;

    public Decapsulate(Job job, Library library) throws Exception {
        kem = Kem.open(job, library);
        given = job.slots("given");
        outputs = new Outputs(job.pool());
    }

    @Override
    public String provider() {
        return kem.provider();
    }

    @Override
    public int run(int slot) throws Exception {
        return outputs.keep(slot, kem.decapsulate(given[slot]));
    }
}
