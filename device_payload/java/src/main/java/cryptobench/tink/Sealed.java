package cryptobench.tink;

import cryptobench.protocol.Job;
import cryptobench.protocol.Proof;
import cryptobench.protocol.Proofs;
import java.util.Arrays;

/** Reads what an {@code Aead} returns: a nonce of Tink's own choosing, the ciphertext and the tag. SIV has no nonce. */
final class Sealed {
    private final int nonceBytes;
    private final byte[] word = new byte[4];

    Sealed(Job job) {
        nonceBytes = job.has("nonce") ? job.bytes("nonce").length : 0;
    }

    /** The checksum's word, which the tag keeps from being short. */
    int word(byte[] sealed) {
        System.arraycopy(sealed, nonceBytes, word, 0, word.length);
        return Proof.word(word, word.length);
    }

    void prove(Proofs proofs, int slot, String part, byte[] sealed) {
        if (nonceBytes > 0) {
            proofs.send(slot, "nonce", sealed, nonceBytes);
        }
        proofs.send(slot, part, Arrays.copyOfRange(sealed, nonceBytes, sealed.length));
    }
}
