package cryptobench.keystore;

import cryptobench.protocol.Job;
import java.io.File;
import java.io.IOException;
import java.security.KeyStore;
import java.security.KeyStoreException;

/** Deletes the keys of payloads that were killed. No other payload may be running. */
public final class Sweep {
    /** By then the host would have given the call up as hung. */
    private static final long LONGEST_MAKING_MS = 60_000;
    private static final long POLL_MS = 200;

    private Sweep() {}

    public static void run(Job job) throws Exception {
        Framework.start();
        KeyStore store = Vault.keyStore();
        File[] files = new File(job.text("key_notes")).listFiles();
        for (File file : files == null ? new File[0] : files) {
            KeyNote note = KeyNote.of(file);
            if (note != null) {
                awaitKeyInMaking(note, store);
                note.deleteWithKeys(store);
            }
        }
    }

    /** Keystore finishes and stores a key even if its caller has died. In StrongBox that takes many seconds. */
    private static void awaitKeyInMaking(KeyNote note, KeyStore store)
            throws IOException, KeyStoreException, InterruptedException {
        int slot = note.slotInMaking();
        if (slot == KeyNote.NO_SLOT) {
            return;
        }
        long leftMs = LONGEST_MAKING_MS - Math.max(note.ageMs(), 0);
        for (; leftMs > 0 && !store.containsAlias(note.alias(slot)); leftMs -= POLL_MS) {
            Thread.sleep(POLL_MS);
        }
    }
}
