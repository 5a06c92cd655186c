package cryptobench.keystore;

import cryptobench.protocol.Job;
import cryptobench.system.Scratch;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.KeyStoreException;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.concurrent.Callable;
import javax.crypto.spec.SecretKeySpec;

/** This process's keys in Keystore, one a slot. They are deleted however it ends, short of being killed. */
final class Vault {
    private final KeyStore store;
    private final KeyNote note;
    private boolean mayHaveKeys;
    private boolean isClosed;

    private Vault(Job job) throws GeneralSecurityException, IOException {
        store = keyStore();
        note = KeyNote.create(new File(job.text("key_notes")));
    }

    static Vault open(Job job) throws GeneralSecurityException, IOException {
        // The watchdog must not clean up between these two steps.
        synchronized (Scratch.class) {
            Vault vault = new Vault(job);
            Scratch.alsoRun(vault::close);
            return vault;
        }
    }

    static KeyStore keyStore() throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance(Framework.PROVIDER);
        store.load(null);
        return store;
    }

    String alias(int slot) {
        return note.alias(slot);
    }

    /** Keystore gives no key back, so the host can check the work only under a key of its own. */
    void importKey(Job job, KeyTerms terms, int slot) throws Exception {
        KeyStore.ProtectionParameter protection = terms.toImport();
        KeyStore.Entry entry = terms.isSecret()
                ? new KeyStore.SecretKeyEntry(new SecretKeySpec(job.bytes("key", slot), terms.algorithm))
                : privateEntry(job, terms);
        make(slot, () -> {
            store.setEntry(alias(slot), entry, protection);
            return null;
        });
    }

    private static KeyStore.Entry privateEntry(Job job, KeyTerms terms) throws GeneralSecurityException {
        PrivateKey key = KeyFactory.getInstance(terms.algorithm)
                .generatePrivate(new PKCS8EncodedKeySpec(job.bytes("private_der")));
        Certificate certificate = CertificateFactory.getInstance("X.509")
                .generateCertificate(new ByteArrayInputStream(job.bytes("certificate")));
        return new KeyStore.PrivateKeyEntry(key, new Certificate[] {certificate});
    }

    /** Empties the slot, and has {@code maker} fill it. {@link #close} waits for that. */
    synchronized <T> T make(int slot, Callable<T> maker) throws Exception {
        if (isClosed) {
            throw new IOException("the payload is ending");
        }
        store.deleteEntry(alias(slot));
        mayHaveKeys = true;
        note.setSlotInMaking(slot);
        try {
            return maker.call();
        } finally {
            note.setSlotInMaking(KeyNote.NO_SLOT);
        }
    }

    /** As an app finds its key after each start. */
    Key load(int slot) throws GeneralSecurityException, IOException {
        Key key = keyStore().getKey(alias(slot), null);
        if (key == null) {
            throw new KeyStoreException("Keystore has lost the key that it had just taken");
        }
        return key;
    }

    private synchronized void close() {
        isClosed = true;
        try {
            if (mayHaveKeys) {
                note.deleteWithKeys(store);
            } else {
                note.delete();
            }
        } catch (KeyStoreException | RuntimeException failure) {
            // The host finds the note, tries again, and tells the user.
        }
    }
}
