package cryptobench.tink;

import com.google.crypto.tink.Mac;
import com.google.crypto.tink.mac.MacConfig2026;
import cryptobench.operation.Messages;
import cryptobench.protocol.Job;
import java.io.IOException;
import java.security.GeneralSecurityException;

/** {@code Mac.computeMac}. */
final class WholeMac extends TinkOperation {
    private final Mac mac;
    private final byte[][] messages;

    WholeMac(Job job) throws GeneralSecurityException, IOException {
        super(job);
        mac = Keysets.forMac(job, 0).getPrimitive(MacConfig2026.get(), Mac.class);
        messages = Messages.whole(job);
    }

    @Override
    public int run(int slot) throws GeneralSecurityException {
        return outputs.keep(slot, mac.computeMac(messages[slot]));
    }
}
