package cryptobench.system;

import cryptobench.protocol.Event;

/** Notices a suspend: the boot clock goes on through it, and the monotonic clock does not. */
public final class SleepDetector {
    private static final long UPTIME_TICK_NS = 10_000_000;

    // The monotonic interval encloses the other one, so a delay between two reads is not taken for sleep.
    private final long monotonicStartNs = System.nanoTime();
    private final long bootStartNs = bootNs();

    public long sleptNs() {
        long bootEndNs = bootNs();
        if (bootStartNs == Event.UNKNOWN || bootEndNs == Event.UNKNOWN) {
            return Event.UNKNOWN;
        }
        long sleptNs = bootEndNs - bootStartNs - (System.nanoTime() - monotonicStartNs);
        return sleptNs > UPTIME_TICK_NS ? sleptNs : 0;
    }

    private static long bootNs() {
        String uptime = Proc.read("/proc/uptime");
        int end = uptime == null ? -1 : uptime.indexOf(' ');
        if (end < 0) {
            return Event.UNKNOWN;
        }
        try {
            return Long.parseLong(uptime.substring(0, end).replace(".", "")) * UPTIME_TICK_NS;
        } catch (NumberFormatException senseless) {
            return Event.UNKNOWN;
        }
    }
}
