package cryptobench.keystore;

import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.PrivateKey;
import java.security.Signature;

final class SignCall implements Call {
    private final String algorithm;
    private Signature signature;

    SignCall(KeyTerms terms) {
        algorithm = terms.signature();
    }

    @Override
    public void init(Key key, int slot) throws GeneralSecurityException {
        if (signature == null) {
            signature = Signature.getInstance(algorithm);
        }
        signature.initSign((PrivateKey) key);
    }

    @Override
    public byte[] finish(byte[] input) throws GeneralSecurityException {
        signature.update(input);
        return signature.sign();
    }
}
