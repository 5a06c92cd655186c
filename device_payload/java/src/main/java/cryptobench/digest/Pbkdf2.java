package cryptobench.digest;

import cryptobench.library.Library;
import cryptobench.operation.BufferedOperation;
import cryptobench.operation.Outputs;
import cryptobench.operation.Passwords;
import cryptobench.protocol.Job;
import java.security.GeneralSecurityException;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/** Derives a key from a password. */
public final class Pbkdf2 extends BufferedOperation {
    private final SecretKeyFactory factory;
    private final PBEKeySpec[] specs;

    public Pbkdf2(Job job, Library library) throws GeneralSecurityException {
        factory = library.secretKeyFactory("PBKDF2WithHmacSHA256");
        specs = new PBEKeySpec[job.pool()];
        for (int slot = 0; slot < specs.length; slot++) {
            char[] password = Passwords.of(job.bytes("key", slot));
            byte[] salt = job.bytes("nonce", slot);
            specs[slot] = new PBEKeySpec(password, salt, job.count("iterations"), job.count("key_bits"));
        }
        outputs = new Outputs(job.pool());
    }

    @Override
    public String provider() {
        return factory.getProvider().getName();
    }

    @Override
    public int run(int slot) throws GeneralSecurityException {
        return outputs.keep(slot, factory.generateSecret(specs[slot]).getEncoded());
    }
}
