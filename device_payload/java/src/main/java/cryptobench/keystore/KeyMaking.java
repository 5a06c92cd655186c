package cryptobench.keystore;

import cryptobench.operation.Pattern;
import cryptobench.protocol.Job;
import cryptobench.protocol.Proofs;
import cryptobench.timing.Clock;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PublicKey;
import java.security.spec.AlgorithmParameterSpec;
import java.util.Arrays;
import javax.crypto.Cipher;
import javax.crypto.KeyGenerator;

/** Makes a key in Keystore. Deleting the slot's earlier key is not timed. */
final class KeyMaking extends KeystoreOperation {
    private static final int TRIAL_MESSAGE_BYTES = 32;

    private final Job job;
    private final KeyTerms terms;
    private final Vault vault;
    private final Clock clock;
    private final AlgorithmParameterSpec[] specifications;
    private final Key[] keys;
    private final PublicKey[] publicKeys;

    KeyMaking(Job job, KeyTerms terms, Vault vault, Clock clock) throws Exception {
        this.job = job;
        this.terms = terms;
        this.vault = vault;
        this.clock = clock;
        specifications = new AlgorithmParameterSpec[job.pool()];
        for (int slot = 0; slot < specifications.length; slot++) {
            specifications[slot] = terms.toGenerate(vault.alias(slot));
        }
        keys = new Key[job.pool()];
        publicKeys = new PublicKey[job.pool()];
    }

    @Override
    int work(int slot) throws Exception {
        clock.pause();
        keys[slot] = vault.make(slot, () -> {
            clock.resume();
            Key key = terms.isSecret() ? secretKey(slot) : privateKey(slot);
            clock.pause();
            return key;
        });
        clock.resume();
        return 0;
    }

    private Key secretKey(int slot) throws GeneralSecurityException {
        KeyGenerator generator = KeyGenerator.getInstance(terms.algorithm, Framework.PROVIDER);
        generator.init(specifications[slot]);
        return generator.generateKey();
    }

    private Key privateKey(int slot) throws GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance(terms.algorithm, Framework.PROVIDER);
        generator.initialize(specifications[slot]);
        KeyPair pair = generator.generateKeyPair();
        publicKeys[slot] = pair.getPublic();
        return pair.getPrivate();
    }

    @Override
    public void wipe() {
        Arrays.fill(keys, null);
        Arrays.fill(publicKeys, null);
    }

    /** No key can be read, so each works on the same message, with the same nonce. */
    @Override
    public void prove(Proofs proofs, int[] slots) throws GeneralSecurityException, IOException, ReflectiveOperationException {
        byte[] message = new Pattern(job).message(0, TRIAL_MESSAGE_BYTES);
        for (int slot : slots) {
            KeyFacts.of(keys[slot]).prove(proofs, slot);
            if (!terms.isSecret()) {
                proofs.send(slot, "public_der", publicKeys[slot].getEncoded());
                proofs.send(slot, "signature", use(new SignCall(terms), slot, message));
            } else if (terms.algorithm.equals("AES")) {
                byte[] ciphertext = use(new AesCall(job, Cipher.ENCRYPT_MODE), slot, message);
                proofs.send(slot, "output", ciphertext);
                proofs.send(slot, "again", use(new AesCall(job, Cipher.DECRYPT_MODE), slot, ciphertext));
            } else {
                proofs.send(slot, "output", use(new HmacCall(terms), slot, message));
                proofs.send(slot, "again", use(new HmacCall(terms), slot, message));
            }
        }
    }

    private byte[] use(Call call, int slot, byte[] input) throws GeneralSecurityException {
        call.init(keys[slot], 0);
        return call.finish(input);
    }
}
