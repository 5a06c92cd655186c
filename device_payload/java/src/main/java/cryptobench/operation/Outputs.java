package cryptobench.operation;

import cryptobench.protocol.Proof;
import cryptobench.protocol.Proofs;
import cryptobench.timing.Loading;
import java.util.Arrays;

/** One output a slot, which the library writes in place or hands over. */
public final class Outputs {
    private static final int WORD_BYTES = 4;

    private final byte[][] buffers;
    private final int[] lengths;

    /** For outputs that the library hands over. */
    public Outputs(int pool) {
        this(pool, 0);
    }

    public Outputs(int pool, int capacityBytes) {
        long startNs = System.nanoTime();
        buffers = new byte[pool][Math.max(capacityBytes, WORD_BYTES)];
        Loading.leaveOut(startNs);
        lengths = new int[pool];
    }

    /** The slot's buffer with its word zeroed, so that an operation that writes nothing shows. */
    public byte[] open(int slot) {
        byte[] buffer = buffers[slot];
        buffer[0] = 0;
        buffer[1] = 0;
        buffer[2] = 0;
        buffer[3] = 0;
        return buffer;
    }

    /** Notes how much was written, and gives the word. */
    public int close(int slot, int length) {
        lengths[slot] = length;
        return Proof.word(buffers[slot], length);
    }

    /** Keeps an array that the library made, and gives the word. */
    public int keep(int slot, byte[] output) {
        buffers[slot] = output;
        return close(slot, output.length);
    }

    public void wipe() {
        for (byte[] buffer : buffers) {
            Arrays.fill(buffer, (byte) 0);
        }
        Arrays.fill(lengths, 0);
    }

    public void prove(Proofs proofs, int[] slots, String part) {
        for (int slot : slots) {
            proofs.send(slot, part, buffers[slot], lengths[slot]);
        }
    }
}
