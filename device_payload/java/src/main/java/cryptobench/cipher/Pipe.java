package cryptobench.cipher;

import cryptobench.operation.Sink;
import cryptobench.protocol.Proofs;
import cryptobench.protocol.UnsupportedException;
import cryptobench.system.Vm;
import java.security.GeneralSecurityException;

/** Passes a message through a cipher in pieces, and hands on what comes out. */
final class Pipe implements Sink {
    /** More than any cipher holds back or adds: two of Threefish's blocks. */
    private static final int SLACK_BYTES = 512;
    private static final byte[] NOTHING = {};

    private final Engine engine;
    private final int pieceBytes;
    private final long sizeBytes;
    private byte[] output;
    private Sink next;
    private long heldBytes;
    private boolean hasHeldMessage;

    Pipe(Engine engine, int pieceBytes, long sizeBytes) {
        this.engine = engine;
        this.pieceBytes = pieceBytes;
        this.sizeBytes = sizeBytes;
        output = new byte[pieceBytes + SLACK_BYTES];
    }

    void begin(boolean encrypt, int key, int nonce, Sink next) throws GeneralSecurityException {
        this.next = next;
        heldBytes = 0;
        engine.begin(encrypt, key, nonce);
    }

    @Override
    public void accept(byte[] data, int count) throws Exception {
        try {
            for (int offset = 0; offset < count; offset += pieceBytes) {
                int taken = Math.min(pieceBytes, count - offset);
                int written = engine.update(data, offset, taken, output);
                heldBytes += taken - written;
                // It needs the message twice, in and out. Say so now, and not after filling the heap.
                if (holdsMessage() && 2 * sizeBytes > Runtime.getRuntime().maxMemory()) {
                    throw tooLarge();
                }
                next.accept(output, written);
            }
        } catch (OutOfMemoryError full) {
            throw explain(full);
        }
    }

    void finish() throws Exception {
        hasHeldMessage |= holdsMessage();
        try {
            if (heldBytes + SLACK_BYTES > output.length) {
                output = new byte[(int) heldBytes + SLACK_BYTES];
            }
            next.accept(output, engine.finish(NOTHING, 0, output));
        } catch (OutOfMemoryError full) {
            throw explain(full);
        }
    }

    void proveHolding(Proofs proofs) {
        if (hasHeldMessage) {
            proofs.sendHeld();
        }
    }

    private boolean holdsMessage() {
        return heldBytes > SLACK_BYTES;
    }

    private UnsupportedException explain(OutOfMemoryError full) {
        if (!holdsMessage()) {
            throw full;
        }
        return tooLarge();
    }

    private UnsupportedException tooLarge() {
        return UnsupportedException.tooLarge(
                engine.provider() + " holds the whole message in memory, and it does not fit " + Vm.heap());
    }
}
