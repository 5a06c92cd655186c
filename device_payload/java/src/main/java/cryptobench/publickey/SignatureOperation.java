package cryptobench.publickey;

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
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.Signature;
import java.security.SignatureException;
import java.security.spec.MGF1ParameterSpec;
import java.security.spec.PSSParameterSpec;

/** What signing and verifying share: a {@link Signature} that is fed each slot's message. */
abstract class SignatureOperation extends BufferedOperation implements Sink {
    private static final String PSS = "RSASSA-PSS";

    final Signature signature;
    final Messages messages;

    SignatureOperation(Job job, Library library, Clock clock) throws GeneralSecurityException, IOException {
        signature = open(job, library);
        messages = new Messages(job, clock);
        outputs = new Outputs(job.pool());
    }

    private static Signature open(Job job, Library library) throws GeneralSecurityException {
        String name = JcaNames.spelled(library, "Signature", JcaNames.signature(job));
        if (!JcaNames.isPss(job) || library.offers("Signature", name) || !library.offers("Signature", PSS)) {
            return library.signature(name);
        }
        // The JDK has one name for PSS, and takes the hash as a parameter.
        Signature pss = library.signature(PSS);
        String hash = job.text("hash");
        if (hash.equals("MD5")) {
            throw new NoSuchAlgorithmException("no PSS with MD5");
        }
        int saltBytes = MessageDigest.getInstance(hash).getDigestLength();
        pss.setParameter(new PSSParameterSpec(hash, "MGF1", new MGF1ParameterSpec(hash), saltBytes, 1));
        return pss;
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
