package cryptobench.digest;

import cryptobench.library.Library;
import cryptobench.operation.BufferedOperation;
import cryptobench.operation.Messages;
import cryptobench.operation.Outputs;
import cryptobench.operation.Sink;
import cryptobench.protocol.Job;
import cryptobench.timing.Clock;
import java.io.IOException;
import java.security.GeneralSecurityException;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** The HMAC of a message, under a key that is already set. */
public final class Hmac extends BufferedOperation implements Sink {
    static final String NAME = "HmacSHA256";

    private final Mac mac;
    private final Messages messages;
    private final int macBytes;

    public Hmac(Job job, Library library, Clock clock) throws GeneralSecurityException, IOException {
        mac = library.mac(NAME);
        mac.init(new SecretKeySpec(job.bytes("key"), NAME));
        macBytes = mac.getMacLength();
        messages = new Messages(job, clock);
        outputs = new Outputs(job.pool(), macBytes);
    }

    @Override
    public String provider() {
        return mac.getProvider().getName();
    }

    @Override
    public int run(int slot) throws Exception {
        messages.feed(slot, this);
        mac.doFinal(outputs.open(slot), 0);
        return outputs.close(slot, macBytes);
    }

    @Override
    public void accept(byte[] data, int count) {
        mac.update(data, 0, count);
    }
}
