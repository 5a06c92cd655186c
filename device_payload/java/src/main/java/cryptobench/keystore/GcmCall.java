package cryptobench.keystore;

import cryptobench.protocol.Job;
import java.security.GeneralSecurityException;
import java.security.Key;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;

/** AES-GCM in one direction, with each slot's nonce. */
final class GcmCall implements Call {
    private static final int TAG_BITS = 128;

    private final int direction;
    private final byte[][] nonces;
    private final byte[] aad;
    private Cipher cipher;

    GcmCall(Job job, int direction) {
        this.direction = direction;
        nonces = job.slots("nonce");
        aad = job.has("aad") ? job.bytes("aad") : new byte[0];
    }

    @Override
    public void init(Key key, int slot) throws GeneralSecurityException {
        if (cipher == null) {
            cipher = Cipher.getInstance("AES/GCM/NoPadding");
        }
        cipher.init(direction, key, new GCMParameterSpec(TAG_BITS, nonces[slot]));
    }

    @Override
    public byte[] finish(byte[] input) throws GeneralSecurityException {
        if (aad.length > 0) {
            cipher.updateAAD(aad);
        }
        byte[] output = cipher.doFinal(input);
        return output == null ? new byte[0] : output;
    }
}
