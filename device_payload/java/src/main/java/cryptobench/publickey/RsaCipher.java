package cryptobench.publickey;

import cryptobench.library.Library;
import cryptobench.operation.BufferedOperation;
import cryptobench.operation.Messages;
import cryptobench.operation.Outputs;
import cryptobench.protocol.Job;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.spec.MGF1ParameterSpec;
import javax.crypto.Cipher;
import javax.crypto.spec.OAEPParameterSpec;
import javax.crypto.spec.PSource;

/** RSA's encryption in one direction, with {@code Cipher.init}, as for the other ciphers. */
public final class RsaCipher extends BufferedOperation {
    private final Cipher cipher;
    private final int direction;
    private final Key key;
    /** Null for PKCS #1's padding. */
    private final OAEPParameterSpec parameters;
    private final byte[][] inputs;

    public RsaCipher(Job job, Library library) throws GeneralSecurityException, IOException {
        String padding = job.text("padding");
        // Left to itself, the JDK would pair SHA-256 with an MGF1 over SHA-1.
        String hash = job.text("hash");
        parameters = padding.startsWith("OAEP")
                ? new OAEPParameterSpec(hash, "MGF1", new MGF1ParameterSpec(hash), PSource.PSpecified.DEFAULT)
                : null;
        cipher = library.cipher("RSA/ECB/" + padding);

        boolean encrypt = job.text("operation").equals("encrypt");
        Keys keys = new Keys(job, library);
        direction = encrypt ? Cipher.ENCRYPT_MODE : Cipher.DECRYPT_MODE;
        key = encrypt ? keys.publicKey() : keys.privateKey();
        inputs = encrypt ? Messages.whole(job) : job.slots("given");
        cipher.init(direction, key, parameters);
        outputs = new Outputs(job.pool());
    }

    @Override
    public String provider() {
        return cipher.getProvider().getName();
    }

    @Override
    public int run(int slot) throws GeneralSecurityException {
        cipher.init(direction, key, parameters);
        return outputs.keep(slot, cipher.doFinal(inputs[slot]));
    }
}
