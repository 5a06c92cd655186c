package cryptobench.tink;

import com.google.crypto.tink.mac.ChunkedMac;
import com.google.crypto.tink.mac.ChunkedMacComputation;
import com.google.crypto.tink.mac.MacConfig2026;
import cryptobench.operation.Messages;
import cryptobench.operation.Sink;
import cryptobench.protocol.Job;
import cryptobench.timing.Clock;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;

/** {@code ChunkedMac}, for a message too long to hold. */
final class LongMac extends TinkOperation implements Sink {
    private final ChunkedMac mac;
    private final Messages messages;
    private ChunkedMacComputation computation;

    LongMac(Job job, Clock clock) throws GeneralSecurityException, IOException {
        super(job);
        mac = Keysets.forMac(job, 0).getPrimitive(MacConfig2026.get(), ChunkedMac.class);
        messages = new Messages(job, clock);
    }

    @Override
    public int run(int slot) throws Exception {
        computation = mac.createComputation();
        messages.feed(slot, this);
        return outputs.keep(slot, computation.computeMac());
    }

    @Override
    public void accept(byte[] data, int count) throws GeneralSecurityException {
        computation.update(ByteBuffer.wrap(data, 0, count));
    }
}
