package cryptobench.function;

import cryptobench.operation.Messages;
import cryptobench.operation.Operation;
import cryptobench.protocol.FunctionException;
import cryptobench.protocol.Job;
import cryptobench.protocol.Proof;
import cryptobench.protocol.Proofs;
import java.io.IOException;
import java.util.Arrays;

/** A user's function of a whole message. */
public final class FunctionCall implements Operation {
    private final Printing printing = new Printing();
    private final UsersMethod function;
    private final UsersMethod undo;
    private final byte[][] messages;
    private final byte[][] outputs;

    private byte[] lastReturned;
    private boolean reusesItsArray;

    public FunctionCall(Job job) throws IOException, IllegalAccessException {
        messages = Messages.whole(job);
        outputs = new byte[messages.length][];
        function = new UsersMethod(job.text("function"));
        function.setUp();
        undo = job.has("undo") ? new UsersMethod(job.text("undo")) : null;
        if (undo != null && !undo.sharesClassWith(function)) {
            undo.setUp();
        }
        printing.take();
    }

    @Override
    public String provider() {
        return "own";
    }

    @Override
    public int run(int slot) throws IllegalAccessException {
        byte[] output = function.call(messages[slot]);
        if (printing.hasPrinted()) {
            throw new FunctionException(function.name + " printed, which would be timed too: " + printing.take());
        }
        reusesItsArray |= output == lastReturned;
        lastReturned = output;
        outputs[slot] = reusesItsArray ? copied(output, outputs[slot]) : output;
        return Proof.word(output, output.length);
    }

    private static byte[] copied(byte[] output, byte[] room) {
        if (room == null || room == output || room.length != output.length) {
            return output.clone();
        }
        System.arraycopy(output, 0, room, 0, output.length);
        return room;
    }

    @Override
    public void wipe() {
        Arrays.fill(outputs, null);
    }

    @Override
    public void prove(Proofs proofs, int[] slots) throws IllegalAccessException {
        for (int slot : slots) {
            outputs[slot] = outputs[slot].clone();
            proofs.send(slot, "output", outputs[slot]);
            proofs.send(slot, "message", messages[slot]);
        }
        byte[] inverted = messages[slots[0]].clone();
        for (int i = 0; i < inverted.length; i++) {
            inverted[i] ^= -1;
        }
        proofs.send(slots[0], "inverted", function.call(inverted));
        if (undo != null) {
            for (int slot : slots) {
                proofs.send(slot, "undone", undo.call(outputs[slot]));
            }
        }
        printing.take();
    }
}
