package cryptobench.tink;

import com.google.crypto.tink.PublicKeySign;
import com.google.crypto.tink.signature.SignatureConfig2026;
import cryptobench.protocol.Job;
import cryptobench.protocol.UnsupportedException;
import java.io.IOException;
import java.security.GeneralSecurityException;

/** {@code PublicKeySign.sign}. */
final class KeysetSign extends TinkOperation {
    private final PublicKeySign signer;
    private final byte[][] messages;

    KeysetSign(Job job) throws GeneralSecurityException, IOException, UnsupportedException {
        super(job);
        signer = Keysets.of(SigningKeys.privateKey(job)).getPrimitive(SignatureConfig2026.get(), PublicKeySign.class);
        messages = Inputs.messages(job);
    }

    @Override
    public int run(int slot) throws GeneralSecurityException {
        return outputs.keep(slot, signer.sign(messages[slot]));
    }
}
