package cryptobench.digest;

import cryptobench.library.JcaNames;
import cryptobench.library.Library;
import cryptobench.operation.Operation;
import cryptobench.operation.Passwords;
import cryptobench.protocol.Job;
import cryptobench.protocol.UnsupportedException;
import java.security.GeneralSecurityException;
import java.security.spec.KeySpec;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/** Chooses the class that serves a password hash or HKDF. */
public final class KeyDerivations {
    /** Conscrypt's scrypt refuses to use this much. */
    private static final long CONSCRYPT_LIMIT_BYTES = 512 << 20;

    private KeyDerivations() {}

    public static Operation prepare(Job job, Library library) throws GeneralSecurityException, UnsupportedException {
        String algorithm = job.text("algorithm");
        if (algorithm.equals("PBKDF2")) {
            String name = JcaNames.spelled(library, "SecretKeyFactory", "PBKDF2With" + JcaNames.mac(job));
            return pbkdf2(job, library.secretKeyFactory(name));
        }
        if (library.isBundledBouncyCastle()) {
            return new BouncyCastleDerivation(job);
        }
        if (algorithm.equals("scrypt")) {
            return scrypt(job, library.secretKeyFactory("SCRYPT"));
        }
        throw new UnsupportedException(library.name() + " has no " + algorithm);
    }

    private static Operation pbkdf2(Job job, SecretKeyFactory factory) {
        KeySpec[] specs = new KeySpec[job.pool()];
        for (int slot = 0; slot < specs.length; slot++) {
            char[] password = Passwords.of(job.bytes("key", slot));
            byte[] salt = job.bytes("nonce", slot);
            specs[slot] = new PBEKeySpec(password, salt, job.count("iterations"), job.count("key_bits"));
        }
        return new JcaDerivation(factory, specs);
    }

    /** JCA has no key spec for scrypt, and only Conscrypt takes another's. */
    private static Operation scrypt(Job job, SecretKeyFactory factory) throws UnsupportedException {
        String provider = factory.getProvider().getName();
        if (!provider.equals("Conscrypt") && !provider.equals("AndroidOpenSSL")) {
            throw new UnsupportedException(provider + " has scrypt only through a class of its own");
        }
        if (job.number("memory", 0) >= CONSCRYPT_LIMIT_BYTES) {
            throw UnsupportedException.tooLarge("the cell does not fit Conscrypt's limit: under 512 MiB for scrypt");
        }
        KeySpec[] specs = new KeySpec[job.pool()];
        for (int slot = 0; slot < specs.length; slot++) {
            specs[slot] = new ScryptSpec(job, slot);
        }
        return new JcaDerivation(factory, specs);
    }
}
