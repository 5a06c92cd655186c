package cryptobench.tink;

import cryptobench.operation.BufferedOperation;
import cryptobench.operation.Outputs;
import cryptobench.protocol.Job;

/** An operation whose proof is the array that Tink returned for each slot. */
abstract class TinkOperation extends BufferedOperation {
    TinkOperation(Job job) {
        outputs = new Outputs(job.pool());
    }

    @Override
    public final String provider() {
        return TinkOperations.PROVIDER;
    }
}
