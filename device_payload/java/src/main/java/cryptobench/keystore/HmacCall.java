package cryptobench.keystore;

import java.security.GeneralSecurityException;
import java.security.Key;
import javax.crypto.Mac;

final class HmacCall implements Call {
    private Mac mac;

    @Override
    public void init(Key key, int slot) throws GeneralSecurityException {
        if (mac == null) {
            mac = Mac.getInstance(KeyTerms.HMAC);
        }
        mac.init(key);
    }

    @Override
    public byte[] finish(byte[] input) {
        return mac.doFinal(input);
    }
}
