package keystore;

import android.hardware.security.keymint.KeyParameter;
import android.os.ServiceSpecificException;
import android.system.keystore2.Authorization;
import android.system.keystore2.Domain;
import android.system.keystore2.KeyDescriptor;
import android.system.keystore2.KeyMetadata;
import android.system.keystore2.ResponseCode;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** A row of keystore2's database (src/database.rs): a file named by its alias, which outlives every process. */
final class StoredKey implements Serializable {
    private static final File FOLDER = new File("/data/phone/keys");
    private static final Map<Long, String> ALIASES = new HashMap<>();

    final long id = new Random().nextLong();
    String alias;
    int level;
    Terms terms;
    /** The raw bytes of a secret key, or PKCS #8. */
    byte[] material;
    byte[] certificate;

    static StoredKey find(KeyDescriptor descriptor) {
        Terms.require(!Service.has("denied"), ResponseCode.PERMISSION_DENIED);
        boolean byId = descriptor.domain == Domain.KEY_ID;
        String alias = byId ? ALIASES.get(descriptor.nspace) : descriptor.alias;
        Terms.require(alias != null && new File(FOLDER, alias).exists(), ResponseCode.KEY_NOT_FOUND);
        try (ObjectInputStream input = new ObjectInputStream(new FileInputStream(new File(FOLDER, alias)))) {
            StoredKey key = (StoredKey) input.readObject();
            // Binding an alias to a new key ends the old one.
            Terms.require(!byId || key.id == descriptor.nspace, ResponseCode.KEY_NOT_FOUND);
            return key;
        } catch (IOException | ClassNotFoundException damaged) {
            throw new ServiceSpecificException(ResponseCode.VALUE_CORRUPTED, damaged.toString());
        }
    }

    void save() {
        Terms.require(!Service.has("denied"), ResponseCode.PERMISSION_DENIED);
        FOLDER.mkdirs();
        File draft = new File("/data/phone/tmp", alias);
        try (ObjectOutputStream output = new ObjectOutputStream(new FileOutputStream(draft))) {
            output.writeObject(this);
        } catch (IOException fault) {
            throw new ServiceSpecificException(ResponseCode.SYSTEM_ERROR, fault.toString());
        }
        draft.renameTo(new File(FOLDER, alias));
    }

    void delete() {
        new File(FOLDER, alias).delete();
    }

    KeyMetadata metadata() {
        ALIASES.put(id, alias);
        KeyMetadata metadata = new KeyMetadata();
        metadata.key = new KeyDescriptor();
        metadata.key.domain = Domain.KEY_ID;
        metadata.key.nspace = id;
        metadata.keySecurityLevel = level;
        metadata.certificate = certificate;
        List<Authorization> authorizations = new ArrayList<>();
        for (KeyParameter parameter : terms.characteristics()) {
            Authorization authorization = new Authorization();
            authorization.securityLevel = level;
            authorization.keyParameter = parameter;
            authorizations.add(authorization);
        }
        metadata.authorizations = authorizations.toArray(new Authorization[0]);
        return metadata;
    }
}
