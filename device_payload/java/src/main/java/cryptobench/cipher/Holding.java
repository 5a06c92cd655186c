package cryptobench.cipher;

import cryptobench.protocol.Proofs;
import cryptobench.protocol.UnsupportedException;
import cryptobench.system.Vm;

/** Watches whether a stream holds its whole message, and gives up on one that then cannot finish. */
final class Holding {
    /** Some streams copy all that they hold for every 512 bytes that they read. */
    private static final long PATIENCE_S = 20;

    private final CipherStreams streams;
    private final long sizeBytes;
    private long beganNs;
    private boolean seen;

    Holding(CipherStreams streams, long sizeBytes) {
        this.streams = streams;
        this.sizeBytes = sizeBytes;
    }

    void begin() {
        beganNs = System.nanoTime();
    }

    /** Takes the bytes that have gone into the open stream, and those that have come out. */
    void observe(long inBytes, long outBytes) throws UnsupportedException {
        if (inBytes - outBytes <= streams.slackBytes()) {
            return;
        }
        seen = true;
        if (2 * sizeBytes > Runtime.getRuntime().maxMemory()) {
            throw tooLarge();
        }
        checkPace(inBytes);
    }

    /** Gives up on a stream that was seen to hold its message, and is slow to take it in. */
    void checkPace(long inBytes) throws UnsupportedException {
        if (seen && inBytes < sizeBytes && System.nanoTime() - beganNs > PATIENCE_S * 1_000_000_000L) {
            throw new UnsupportedException(
                    reason("took in only " + inBytes + " bytes of it in " + PATIENCE_S + " s"));
        }
    }

    UnsupportedException explain(OutOfMemoryError full) {
        if (!seen) {
            throw full;
        }
        return tooLarge();
    }

    void prove(Proofs proofs) {
        if (seen) {
            proofs.sendHeld();
        }
    }

    private UnsupportedException tooLarge() {
        return UnsupportedException.tooLarge(reason("it does not fit " + Vm.heap()));
    }

    private String reason(String consequence) {
        return streams.provider() + " holds the whole message in memory, and " + consequence;
    }
}
