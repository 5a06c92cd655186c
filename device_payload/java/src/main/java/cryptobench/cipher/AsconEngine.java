package cryptobench.cipher;

import cryptobench.protocol.BadJobException;
import cryptobench.protocol.Job;
import java.security.GeneralSecurityException;
import javax.crypto.AEADBadTagException;
import org.bouncycastle.crypto.InvalidCipherTextException;
import org.bouncycastle.crypto.engines.AsconAEAD128;
import org.bouncycastle.crypto.params.AEADParameters;
import org.bouncycastle.crypto.params.KeyParameter;

/** Ascon-AEAD128, which Bouncy Castle has only in its own API. */
final class AsconEngine extends Engine {
    private final AEADParameters[][] parameters;
    private AsconAEAD128 cipher = new AsconAEAD128();

    AsconEngine(Job job, boolean encrypt) throws GeneralSecurityException {
        super(job);
        if (nonces == null) {
            throw new BadJobException("the job's nonce is missing");
        }
        parameters = new AEADParameters[keys.length][nonces.length];
        for (int key = 0; key < keys.length; key++) {
            for (int nonce = 0; nonce < nonces.length; nonce++) {
                parameters[key][nonce] = new AEADParameters(new KeyParameter(keys[key]), TAG_BITS, nonces[nonce]);
            }
        }
        init(encrypt, 0, decoy);
    }

    @Override
    String provider() {
        return "BC";
    }

    @Override
    void renew(int key) {
        cipher = new AsconAEAD128();
    }

    @Override
    void initCipher(boolean encrypt, int key, int nonce) {
        cipher.init(encrypt, parameters[key][nonce]);
    }

    @Override
    void addAad() {
        if (aad != null) {
            cipher.processAADBytes(aad, 0, aad.length);
        }
    }

    @Override
    int capacityFor(int inputBytes) {
        return inputBytes + TAG_BITS / 8;
    }

    @Override
    int update(byte[] input, int offset, int count, byte[] output) {
        return cipher.processBytes(input, offset, count, output, 0);
    }

    @Override
    int finish(byte[] input, int count, byte[] output) throws AEADBadTagException {
        int written = update(input, 0, count, output);
        try {
            return written + cipher.doFinal(output, written);
        } catch (InvalidCipherTextException forged) {
            throw new AEADBadTagException(forged.getMessage());
        }
    }
}
