package cryptobench.publickey;

import cryptobench.library.Library;
import cryptobench.operation.BufferedOperation;
import cryptobench.operation.Outputs;
import cryptobench.protocol.Job;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.PublicKey;
import javax.crypto.KeyAgreement;

/** A whole key agreement. Bouncy Castle does the work in doPhase, and others in generateSecret. */
public final class Agreement extends BufferedOperation {
    private final KeyAgreement agreement;
    private final PrivateKey privateKey;
    private final PublicKey[] peers;
    private final int modulusBytes;

    public Agreement(Job job, Library library) throws GeneralSecurityException {
        String algorithm = job.text("algorithm");
        agreement = library.keyAgreement(
                algorithm.equals("ECDH") ? algorithm : Keys.algorithm(job, library, "KeyAgreement"));
        Keys keys = new Keys(job, library);
        privateKey = keys.privateKey();
        peers = new PublicKey[job.pool()];
        for (int slot = 0; slot < peers.length; slot++) {
            peers[slot] = keys.peer(slot);
        }
        modulusBytes = algorithm.equals("DH") ? (Keys.integer(job, "dh_p").bitLength() + 7) / 8 : 0;
        agreement.init(privateKey);
        outputs = new Outputs(job.pool());
    }

    @Override
    public String provider() {
        return agreement.getProvider().getName();
    }

    @Override
    public int run(int slot) throws GeneralSecurityException {
        agreement.init(privateKey);
        agreement.doPhase(peers[slot], true);
        return outputs.keep(slot, padded(agreement.generateSecret()));
    }

    /** Old providers drop a DH secret's leading zeros. */
    private byte[] padded(byte[] secret) {
        if (secret.length >= modulusBytes) {
            return secret;
        }
        byte[] padded = new byte[modulusBytes];
        System.arraycopy(secret, 0, padded, modulusBytes - secret.length, secret.length);
        return padded;
    }
}
