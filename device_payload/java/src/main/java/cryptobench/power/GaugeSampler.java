package cryptobench.power;

/** Reads the gauge at a steady pace, on the payloads' clock. It keeps the readings, so that no radio wakes. */
final class GaugeSampler extends Thread {
    private final Battery battery;
    private final long periodNs;
    private final StringBuilder lines = new StringBuilder();
    private volatile boolean finished;

    GaugeSampler(Battery battery, long periodMs) {
        super("gauge");
        this.battery = battery;
        periodNs = periodMs * 1_000_000;
    }

    @Override
    public void run() {
        try {
            long dueNs = System.nanoTime();
            while (!finished) {
                read();
                dueNs = Math.max(dueNs + periodNs, System.nanoTime());
                Thread.sleep(Math.max(dueNs - System.nanoTime(), 0) / 1_000_000);
            }
        } catch (InterruptedException | ReflectiveOperationException failure) {
            lines.append("refused ").append(failure).append('\n');
        }
    }

    /** Gives a line for each reading: {@code gauge TIME_NS CURRENT STATUS}. */
    String finish() throws InterruptedException {
        finished = true;
        join();
        return lines.toString();
    }

    private void read() throws ReflectiveOperationException {
        long atNs = System.nanoTime();
        long current = battery.currentNow();
        if (current != Battery.UNKNOWN) {
            long status = battery.status();
            lines.append("gauge ").append(atNs).append(' ').append(current).append(' ').append(status).append('\n');
        }
    }
}
