package cryptobench.keystore;

import cryptobench.operation.Messages;
import cryptobench.operation.Operation;
import cryptobench.protocol.Job;
import cryptobench.protocol.UnsupportedException;
import cryptobench.timing.Clock;
import java.util.Arrays;
import javax.crypto.Cipher;

/** Chooses the class that serves a job of {@code keystore} or {@code strongbox}. */
public final class KeystoreOperations {
    private KeystoreOperations() {}

    public static boolean serves(String library) {
        return library.equals("keystore") || library.equals("strongbox");
    }

    public static Operation prepare(Job job, Clock clock) throws Exception {
        KeyTerms terms = new KeyTerms(job);
        refuseOtherWork(job, terms);
        Framework.start();
        try {
            return choose(job, terms, Vault.open(job), clock);
        } catch (Exception fault) {
            Refusals.throwIfRefusal(fault);
            throw fault;
        }
    }

    private static void refuseOtherWork(Job job, KeyTerms terms) throws UnsupportedException {
        String operation = job.text("operation");
        if (!terms.isSecret() && (operation.equals("verify") || operation.equals("encrypt"))) {
            throw new UnsupportedException("a public key needs no Keystore; measure " + operation + " in platform");
        }
        if (!Arrays.asList("keygen", "key_setup", "encrypt", "decrypt", "hash", "sign").contains(operation)) {
            throw new UnsupportedException("in Keystore, " + operation + " is not measured");
        }
        if (job.has("size") && Messages.stream(job)) {
            throw new UnsupportedException("in Keystore, only messages of up to 16 MiB are measured");
        }
    }

    private static Operation choose(Job job, KeyTerms terms, Vault vault, Clock clock) throws Exception {
        String operation = job.text("operation");
        if (operation.equals("keygen")) {
            return new KeyMaking(job, terms, vault, clock);
        }
        int keys = operation.equals("key_setup") ? job.pool() : 1;
        for (int slot = 0; slot < keys; slot++) {
            vault.importKey(job, terms, slot);
        }
        switch (operation) {
            case "key_setup":
                return new KeyInit(job, vault, forwards(job, terms), clock);
            case "decrypt":
                return terms.isSecret() ? new AesDecryption(job, vault) : new RsaDecryption(job, terms, vault);
            default:
                return new KeyUse(vault, forwards(job, terms), Messages.whole(job));
        }
    }

    private static Call forwards(Job job, KeyTerms terms) {
        if (!terms.isSecret()) {
            return new SignCall(terms);
        }
        return terms.algorithm.equals("AES") ? new AesCall(job, Cipher.ENCRYPT_MODE) : new HmacCall(terms);
    }
}
