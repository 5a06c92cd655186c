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
import com.google.crypto.tink.daead.AesSivKey;
import com.google.crypto.tink.daead.AesSivParameters;
import com.google.crypto.tink.mac.AesCmacKey;
import com.google.crypto.tink.mac.AesCmacParameters;
import com.google.crypto.tink.mac.HmacKey;
import com.google.crypto.tink.mac.HmacParameters;
import com.google.crypto.tink.mac.HmacParameters.HashType;
import com.google.crypto.tink.util.SecretBytes;
import cryptobench.library.JcaNames;
import cryptobench.protocol.Job;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** The job's symmetric keys, each in a keyset of its own. None puts a key's id before its output. */
final class Keysets {
    private static final int GCM_NONCE_BYTES = 12;
    private static final int TAG_BYTES = 16;

    private Keysets() {}

    static KeysetHandle of(Key key) throws GeneralSecurityException {
        return KeysetHandle.newBuilder().addEntry(KeysetHandle.importKey(key).withRandomId().makePrimary()).build();
    }

    static SecretBytes secret(byte[] bytes) {
        return SecretBytes.copyFrom(bytes, InsecureSecretKeyAccess.get());
    }

    static Aead aead(KeysetHandle keyset) throws GeneralSecurityException {
        if (keyset.getPrimary().getKey() instanceof AesSivKey) {
            return new Deterministic(keyset);
        }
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
                String mode = job.text("mode");
                return of(mode.equals("GCM") ? gcm(key) : mode.equals("SIV") ? siv(key) : gcmSiv(key));
        }
    }

    static KeysetHandle forMac(Job job, int slot) throws GeneralSecurityException {
        SecretBytes key = secret(job.bytes("key", slot));
        return of(job.has("hash") ? hmac(job, key) : cmac(key));
    }

    /** Tink's constant for the job's hash. Each kind of key has its own, which print alike. */
    @SafeVarargs
    static <T> T hash(Job job, T... offered) throws NoSuchAlgorithmException {
        for (T hash : offered) {
            if (hash.toString().equals(JcaNames.hash(job))) {
                return hash;
            }
        }
        throw new NoSuchAlgorithmException("no " + job.text("algorithm") + " with " + job.text("hash"));
    }

    private static Key hmac(Job job, SecretBytes key) throws GeneralSecurityException {
        HashType hash = hash(job, HashType.SHA1, HashType.SHA224, HashType.SHA256, HashType.SHA384, HashType.SHA512);
        HmacParameters parameters = HmacParameters.builder()
                .setKeySizeBytes(key.size())
                .setTagSizeBytes(MessageDigest.getInstance(job.text("hash")).getDigestLength())
                .setHashType(hash)
                .setVariant(HmacParameters.Variant.NO_PREFIX)
                .build();
        return HmacKey.builder().setParameters(parameters).setKeyBytes(key).build();
    }

    private static Key cmac(SecretBytes key) throws GeneralSecurityException {
        AesCmacParameters parameters = AesCmacParameters.builder()
                .setKeySizeBytes(key.size())
                .setTagSizeBytes(TAG_BYTES)
                .setVariant(AesCmacParameters.Variant.NO_PREFIX)
                .build();
        return AesCmacKey.builder().setParameters(parameters).setAesKeyBytes(key).build();
    }

    private static Key siv(SecretBytes key) throws GeneralSecurityException {
        AesSivParameters parameters = AesSivParameters.builder()
                .setKeySizeBytes(key.size())
                .setVariant(AesSivParameters.Variant.NO_PREFIX)
                .build();
        return AesSivKey.builder().setParameters(parameters).setKeyBytes(key).build();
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
