package cryptobench.tink;

import cryptobench.operation.Messages;
import cryptobench.protocol.Job;
import cryptobench.protocol.UnsupportedException;
import cryptobench.system.Vm;
import java.io.IOException;

/** A job's inputs as Tink takes them: each in one array. */
final class Inputs {
    private Inputs() {}

    static byte[] aad(Job job) {
        return job.has("aad") ? job.bytes("aad") : new byte[0];
    }

    static byte[][] messages(Job job) throws IOException, UnsupportedException {
        if (job.number("size") * job.pool() > Math.min(Runtime.getRuntime().maxMemory(), Integer.MAX_VALUE)) {
            throw UnsupportedException.tooLarge("Tink holds the whole message in memory, and it does not fit " + Vm.heap());
        }
        return Messages.whole(job);
    }
}
