package cryptobench.keystore;

import java.security.GeneralSecurityException;
import java.security.Key;
import javax.crypto.Mac;

final class HmacCall implements Call {
    private final String algorithm;
    private Mac mac;

    HmacCall(KeyTerms terms) {
        algorithm = terms.algorithm;
    }

    @Override
    public void init(Key key, int slot) throws GeneralSecurityException {
        if (mac == null) {
            mac = Mac.getInstance(algorithm);
        }
        mac.init(key);
    }

    @Override
    public byte[] finish(byte[] input) {
        return mac.doFinal(input);
    }
}
