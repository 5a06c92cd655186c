package cryptobench.protocol;

/** Where an operation sends its proofs. */
public final class Proofs {
    private final Events events;
    private final int tailBytes;

    public Proofs(Events events, int tailBytes) {
        this.events = events;
        this.tailBytes = tailBytes;
    }

    public Proof begin() {
        return new Proof(tailBytes);
    }

    public void send(int slot, String part, Proof proof) {
        events.add(proof.toEvent(slot, part));
    }

    public void send(int slot, String part, byte[] data, int count) {
        send(slot, part, begin().add(data, count));
    }

    public void send(int slot, String part, byte[] data) {
        send(slot, part, data, data.length);
    }

    /** Says that the library held the whole message in memory. */
    public void sendHeld() {
        send(0, "held", new byte[] {1});
    }

    public void sendForgery(boolean accepted) {
        send(0, "forgery", new byte[] {(byte) (accepted ? 1 : 0)});
    }
}
