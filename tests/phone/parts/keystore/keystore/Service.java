package keystore;

import android.hardware.security.keymint.ErrorCode;
import android.hardware.security.keymint.SecurityLevel;
import android.os.ServiceSpecificException;
import android.system.keystore2.IKeystoreSecurityLevel;
import android.system.keystore2.IKeystoreService;
import android.system.keystore2.KeyDescriptor;
import android.system.keystore2.KeyEntryResponse;
import java.io.File;

/** After system/security/keystore2/src/service.rs. It runs inside its caller, and keeps its keys in files. */
public final class Service extends IKeystoreService.Stub {
    /** A test chooses these by LabPhone.set_keystore. */
    static boolean has(String quirk) {
        return new File("/data/phone/keystore." + quirk).exists();
    }

    @Override
    public IKeystoreSecurityLevel getSecurityLevel(int level) {
        if (level == SecurityLevel.STRONGBOX && has("no-strongbox")) {
            throw new ServiceSpecificException(ErrorCode.HARDWARE_TYPE_UNAVAILABLE);
        }
        return new Level(level);
    }

    @Override
    public KeyEntryResponse getKeyEntry(KeyDescriptor descriptor) {
        StoredKey key = StoredKey.find(descriptor);
        KeyEntryResponse response = new KeyEntryResponse();
        response.iSecurityLevel = new Level(key.level);
        response.metadata = key.metadata();
        return response;
    }

    @Override
    public void updateSubcomponent(KeyDescriptor descriptor, byte[] certificate, byte[] chain) {
        StoredKey key = StoredKey.find(descriptor);
        key.certificate = certificate;
        key.save();
    }

    @Override
    public void deleteKey(KeyDescriptor descriptor) {
        StoredKey.find(descriptor).delete();
    }

    @Override
    public KeyDescriptor[] listEntries(int domain, long namespace) {
        throw othersKeys();
    }

    @Override
    public KeyDescriptor[] listEntriesBatched(int domain, long namespace, String after) {
        throw othersKeys();
    }

    @Override
    public int getNumberOfEntries(int domain, long namespace) {
        throw othersKeys();
    }

    @Override
    public KeyDescriptor grant(KeyDescriptor key, int uid, int access) {
        throw othersKeys();
    }

    @Override
    public void ungrant(KeyDescriptor key, int uid) {
        throw othersKeys();
    }

    private static AssertionError othersKeys() {
        return new AssertionError("a benchmark has no business with other programs' keys");
    }

    @Override
    public int getInterfaceVersion() {
        return VERSION;
    }

    @Override
    public String getInterfaceHash() {
        return HASH;
    }
}
