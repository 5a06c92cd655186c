package cryptobench.digest;

import cryptobench.library.JcaNames;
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

/** The MAC of a message, under a key that is already set. */
public final class MessageMac extends BufferedOperation implements Sink {
    private final Mac mac;
    private final Messages messages;
    private final int macBytes;

    public MessageMac(Job job, Library library, Clock clock) throws GeneralSecurityException, IOException {
        mac = library.mac(JcaNames.mac(job));
        mac.init(key(job, 0));
        macBytes = mac.getMacLength();
        messages = new Messages(job, clock);
        outputs = new Outputs(job.pool(), macBytes);
    }

    static SecretKeySpec key(Job job, int slot) {
        return new SecretKeySpec(job.bytes("key", slot), job.has("hash") ? JcaNames.mac(job) : "AES");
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
