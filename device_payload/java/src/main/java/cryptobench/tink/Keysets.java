package cryptobench.tink;

import com.google.crypto.tink.Aead;
import com.google.crypto.tink.InsecureSecretKeyAccess;
import com.google.crypto.tink.Key;
import com.google.crypto.tink.KeysetHandle;
import com.google.crypto.tink.aead.AeadConfig2026;
import com.google.crypto.tink.aead.AesGcmKey;
import com.google.crypto.tink.aead.AesGcmParameters;
import com.google.crypto.tink.aead.AesGcmSivKey;
import com.google.crypto.tink.aead.AesGcmSivParameters;
import com.google.crypto.tink.aead.ChaCha20Poly1305Key;
import com.google.crypto.tink.aead.XChaCha20Poly1305Key;
import com.google.crypto.tink.mac.HmacKey;
import com.google.crypto.tink.mac.HmacParameters;
import com.google.crypto.tink.util.SecretBytes;
import cryptobench.protocol.Job;
import java.security.GeneralSecurityException;

/** The job's symmetric keys, each in a keyset of its own. None puts a key's id before its output. */
final class Keysets {
    private static final int GCM_NONCE_BYTES = 12;
    private static final int TAG_BYTES = 16;
    private static final int HMAC_BYTES = 32;

    private Keysets() {}

    static KeysetHandle of(Key key) throws GeneralSecurityException {
        return KeysetHandle.newBuilder().addEntry(KeysetHandle.importKey(key).withRandomId().makePrimary()).build();
    }

    static SecretBytes secret(byte[] bytes) {
        return SecretBytes.copyFrom(bytes, InsecureSecretKeyAccess.get());
    }

    static Aead aead(KeysetHandle keyset) throws GeneralSecurityException {
        return keyset.getPrimitive(AeadConfig2026.get(), Aead.class);
    }

    static KeysetHandle forAead(Job job, int slot) throws GeneralSecurityException {
        SecretBytes key = secret(job.bytes("key", slot));
        switch (job.text("algorithm")) {
            case "ChaCha20-Poly1305":
                return of(ChaCha20Poly1305Key.create(key));
            case "XChaCha20-Poly1305":
                return of(XChaCha20Poly1305Key.create(key));
            default:
                return of(job.text("mode").equals("GCM") ? gcm(key) : gcmSiv(key));
        }
    }

    static KeysetHandle forHmac(Job job, int slot) throws GeneralSecurityException {
        SecretBytes key = secret(job.bytes("key", slot));
        HmacParameters parameters = HmacParameters.builder()
                .setKeySizeBytes(key.size())
                .setTagSizeBytes(HMAC_BYTES)
                .setHashType(HmacParameters.HashType.SHA256)
                .setVariant(HmacParameters.Variant.NO_PREFIX)
                .build();
        return of(HmacKey.builder().setParameters(parameters).setKeyBytes(key).build());
    }

    private static Key gcm(SecretBytes key) throws GeneralSecurityException {
        AesGcmParameters parameters = AesGcmParameters.builder()
                .setKeySizeBytes(key.size())
                .setIvSizeBytes(GCM_NONCE_BYTES)
                .setTagSizeBytes(TAG_BYTES)
                .setVariant(AesGcmParameters.Variant.NO_PREFIX)
                .build();
        return AesGcmKey.builder().setParameters(parameters).setKeyBytes(key).build();
    }

    private static Key gcmSiv(SecretBytes key) throws GeneralSecurityException {
        AesGcmSivParameters parameters = AesGcmSivParameters.builder()
                .setKeySizeBytes(key.size())
                .setVariant(AesGcmSivParameters.Variant.NO_PREFIX)
                .build();
        return AesGcmSivKey.builder().setParameters(parameters).setKeyBytes(key).build();
    }
}
