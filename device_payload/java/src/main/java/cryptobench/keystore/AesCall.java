package cryptobench.keystore;

import cryptobench.protocol.Job;
import java.security.GeneralSecurityException;
import java.security.Key;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;

/** AES in one direction, with each slot's nonce. */
final class AesCall implements Call {
    private static final int TAG_BITS = 128;

    private final int direction;
    private final String transformation;
    private final boolean isGcm;
    /** Null for ECB. */
    private final byte[][] nonces;
    private final byte[] aad;
    private Cipher cipher;

    AesCall(Job job, int direction) {
        this.direction = direction;
        transformation = "AES/" + job.text("mode") + "/" + KeyTerms.aesPadding(job);
        isGcm = job.text("mode").equals("GCM");
        nonces = job.has("nonce") ? job.slots("nonce") : null;
        aad = job.has("aad") ? job.bytes("aad") : new byte[0];
    }

    @Override
    public void init(Key key, int slot) throws GeneralSecurityException {
        if (cipher == null) {
            cipher = Cipher.getInstance(transformation);
        }
        if (nonces == null) {
            cipher.init(direction, key);
        } else {
            byte[] nonce = nonces[slot];
            cipher.init(direction, key, isGcm ? new GCMParameterSpec(TAG_BITS, nonce) : new IvParameterSpec(nonce));
        }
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
