package cryptobench.timing;

import cryptobench.protocol.Event;

/** What the clock counted over some operations. */
final class Sample {
    final long wallNs;

    private final long startNs;
    private final long ops;
    private final int checksum;
    private final long cpuNs;
    private final long allocatedBytes;

    Sample(long startNs, long ops, int checksum, Clock stopped) {
        this.startNs = startNs;
        this.ops = ops;
        this.checksum = checksum;
        wallNs = stopped.wallNs();
        cpuNs = stopped.cpuNs();
        allocatedBytes = stopped.allocatedBytes();
    }

    double nsPerOp() {
        return (double) wallNs / ops;
    }

    /** A thread that shared its core has done less. One that waits for Keystore or a disk is at work all the same. */
    long workedNs() {
        return cpuNs == Event.UNKNOWN ? wallNs : Math.max(cpuNs, wallNs / 2);
    }

    Event toEvent(String phase) {
        return new Event("sample")
                .with("phase", phase)
                .with("start_ns", startNs)
                .with("ops", ops)
                .with("wall_ns", wallNs)
                .withKnown("cpu_ns", cpuNs)
                .withUnsigned("checksum", checksum)
                .withKnown("allocated_bytes", allocatedBytes);
    }
}
