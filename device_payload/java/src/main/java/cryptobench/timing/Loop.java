package cryptobench.timing;

import cryptobench.operation.Operation;
import cryptobench.protocol.Proof;

/** The one timing loop. Every phase runs the same code, so none meets a branch that the JIT has pruned. */
public final class Loop {
    private static final int BURST_OPS = 16;
    private static final long MAX_BATCH_OPS = 1L << 40;

    private final Operation operation;
    private final int slotMask;
    private final Clock clock;

    private long opsDone;
    private long opsAtWipe;
    private long batchOps = 1;

    public Loop(Operation operation, int pool, Clock clock) {
        this.operation = operation;
        this.slotMask = pool - 1;
        this.clock = clock;
        // Loads the class now, or the first operation would pay for it.
        Proof.word(new byte[0], 0);
    }

    /** Runs batches for {@code sampleNs}, at least one. A batch shorter than {@code batchNs} doubles. */
    Sample sample(long sampleNs, long batchNs) throws Exception {
        long opsBefore = opsDone;
        int checksum = 0;
        long elapsedNs = 0;
        long startNs = clock.start();
        do {
            checksum += batch();
            long nowNs = clock.elapsedNs();
            if (nowNs - elapsedNs < batchNs && batchOps < MAX_BATCH_OPS) {
                batchOps *= 2;
            }
            elapsedNs = nowNs;
        } while (elapsedNs < sampleNs);
        clock.pause();
        return new Sample(startNs, opsDone - opsBefore, checksum, clock);
    }

    private int batch() throws Exception {
        int checksum = 0;
        for (long left = batchOps; left > 0; left -= BURST_OPS) {
            checksum += burst((int) Math.min(left, BURST_OPS));
        }
        return checksum;
    }

    /** Short and often called, so the JIT compiles it as a method, and not only on the stack. */
    private int burst(int ops) throws Exception {
        int first = (int) opsDone;
        int checksum = 0;
        for (int i = 0; i < ops; i++) {
            checksum += operation.run(first + i & slotMask);
        }
        opsDone += ops;
        return checksum;
    }

    long opsDone() {
        return opsDone;
    }

    void setBatchOps(long ops) {
        batchOps = ops;
    }

    void wipe() {
        operation.wipe();
        opsAtWipe = opsDone;
    }

    /** The slots written since the wipe, in the order of their last use. */
    public int[] slotsUsed() {
        int[] slots = new int[(int) Math.min(opsDone - opsAtWipe, slotMask + 1)];
        for (int i = 0; i < slots.length; i++) {
            slots[i] = (int) (opsDone - slots.length + i) & slotMask;
        }
        return slots;
    }
}
