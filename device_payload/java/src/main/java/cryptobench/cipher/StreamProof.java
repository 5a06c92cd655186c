package cryptobench.cipher;

import cryptobench.protocol.Proof;
import cryptobench.protocol.Proofs;
import java.util.Arrays;

/** The proof of a stream's ciphertext, with the header of the library's own format set apart. */
final class StreamProof {
    private final String headerPart;
    private final byte[] header;
    private final Proof body;
    private int headerLength;

    StreamProof(CipherStreams streams, int tailBytes) {
        headerPart = streams.headerPart();
        header = new byte[streams.headerBytes()];
        body = new Proof(tailBytes);
    }

    void add(byte[] data, int count) {
        int taken = Math.min(count, header.length - headerLength);
        System.arraycopy(data, 0, header, headerLength, taken);
        headerLength += taken;
        body.add(taken == 0 ? data : Arrays.copyOfRange(data, taken, count), count - taken);
    }

    int word() {
        return body.word();
    }

    void send(Proofs proofs, int slot, String part) {
        proofs.send(slot, part, body);
        if (headerPart != null) {
            proofs.send(slot, headerPart, header, headerLength);
        }
    }
}
