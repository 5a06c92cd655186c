package cryptobench.keystore;

import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.spec.MGF1ParameterSpec;
import javax.crypto.Cipher;
import javax.crypto.spec.OAEPParameterSpec;
import javax.crypto.spec.PSource;

/** RSA's encryption in one direction. */
final class RsaCall implements Call {
    private final int direction;
    private final String transformation;
    private final OAEPParameterSpec parameters;
    private Cipher cipher;

    /** With PKCS #1's padding. */
    RsaCall(int direction) {
        this.direction = direction;
        transformation = "RSA/ECB/PKCS1Padding";
        parameters = null;
    }

    /** With OAEP. */
    RsaCall(int direction, String digest, String maskDigest) {
        this.direction = direction;
        transformation = "RSA/ECB/OAEPWith" + digest + "AndMGF1Padding";
        parameters = new OAEPParameterSpec(digest, "MGF1", new MGF1ParameterSpec(maskDigest), PSource.PSpecified.DEFAULT);
    }

    @Override
    public void init(Key key, int slot) throws GeneralSecurityException {
        if (cipher == null) {
            cipher = Cipher.getInstance(transformation);
        }
        cipher.init(direction, key, parameters);
    }

    @Override
    public byte[] finish(byte[] input) throws GeneralSecurityException {
        byte[] output = cipher.doFinal(input);
        return output == null ? new byte[0] : output;
    }
}
