package cryptobench.tink;

import com.google.crypto.tink.Aead;
import com.google.crypto.tink.DeterministicAead;
import com.google.crypto.tink.KeysetHandle;
import com.google.crypto.tink.daead.DeterministicAeadConfig2026;
import java.security.GeneralSecurityException;

/** A {@code DeterministicAead}, which is AES-SIV, behind the other AEADs' interface. */
final class Deterministic implements Aead {
    private final DeterministicAead siv;

    Deterministic(KeysetHandle keyset) throws GeneralSecurityException {
        siv = keyset.getPrimitive(DeterministicAeadConfig2026.get(), DeterministicAead.class);
    }

    @Override
    public byte[] encrypt(byte[] message, byte[] aad) throws GeneralSecurityException {
        return siv.encryptDeterministically(message, aad);
    }

    @Override
    public byte[] decrypt(byte[] ciphertext, byte[] aad) throws GeneralSecurityException {
        return siv.decryptDeterministically(ciphertext, aad);
    }
}
