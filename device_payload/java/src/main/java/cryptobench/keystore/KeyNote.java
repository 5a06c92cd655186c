package cryptobench.keystore;

import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.security.KeyStore;
import java.security.KeyStoreException;
import java.util.UUID;

/**
 * A file that stands for one process's keys, from before the first is made until the last is deleted. Its name
 * begins their aliases. While a key is being made, it holds that key's slot.
 */
final class KeyNote {
    static final int NO_SLOT = -1;

    private static final int SLOTS = 4;
    private static final String NAME = "cryptobench-[0-9a-f]{32}";

    private final File file;

    private KeyNote(File file) {
        this.file = file;
    }

    static KeyNote create(File folder) throws IOException {
        folder.mkdirs();
        File file = new File(folder, "cryptobench-" + UUID.randomUUID().toString().replace("-", ""));
        try (FileOutputStream output = new FileOutputStream(file)) {
            // Keys survive a flat battery, so their note must too.
            output.getFD().sync();
        }
        return new KeyNote(file);
    }

    /** Null for any other file: only aliases of this form are ours. */
    static KeyNote of(File file) {
        return file.getName().matches(NAME) ? new KeyNote(file) : null;
    }

    String alias(int slot) {
        return file.getName() + "-" + slot;
    }

    void setSlotInMaking(int slot) throws IOException {
        try (FileOutputStream output = new FileOutputStream(file)) {
            if (slot != NO_SLOT) {
                output.write('0' + slot);
            }
        }
    }

    int slotInMaking() throws IOException {
        try (InputStream input = new FileInputStream(file)) {
            int slot = input.read() - '0';
            return slot >= 0 && slot < SLOTS ? slot : NO_SLOT;
        }
    }

    long ageMs() {
        return System.currentTimeMillis() - file.lastModified();
    }

    /** If Keystore fails, the note stays for another try. */
    void deleteWithKeys(KeyStore store) throws KeyStoreException {
        for (int slot = 0; slot < SLOTS; slot++) {
            store.deleteEntry(alias(slot));
        }
        delete();
    }

    void delete() {
        file.delete();
    }
}
