package cryptobench.publickey;

import cryptobench.library.Library;
import cryptobench.operation.BufferedOperation;
import cryptobench.operation.Messages;
import cryptobench.operation.Outputs;
import cryptobench.operation.Sink;
import cryptobench.protocol.Job;
import cryptobench.timing.Clock;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.Signature;
import java.security.SignatureException;

/** What signing and verifying share: a {@link Signature} that is fed each slot's message. */
abstract class SignatureOperation extends BufferedOperation implements Sink {
    final Signature signature;
    final Messages messages;

    SignatureOperation(Job job, Library library, Clock clock) throws GeneralSecurityException, IOException {
        String algorithm = job.text("algorithm");
        signature = library.signature(algorithm.equals("ECDSA")
                ? "SHA" + Math.min(job.count("key_bits"), 512) + "withECDSA"
                : algorithm);
        messages = new Messages(job, clock);
        outputs = new Outputs(job.pool());
    }

    @Override
    public final String provider() {
        return signature.getProvider().getName();
    }

    @Override
    public final void accept(byte[] data, int count) throws SignatureException {
        signature.update(data, 0, count);
    }
}
