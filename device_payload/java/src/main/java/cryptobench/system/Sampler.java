package cryptobench.system;

import cryptobench.protocol.Event;
import cryptobench.protocol.Events;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** A thread that reads sensor files, and stamps each reading with the samples' clock. */
public final class Sampler implements Runnable {
    private static final int MAX_TEXT_BYTES = 2048;

    private final List<String> paths;
    private final long periodNs;
    private final Events events;
    private final byte[] buffer = new byte[MAX_TEXT_BYTES];
    private final Semaphore stopped = new Semaphore(0);
    private final Thread thread = new Thread(this, "sampler");

    private Sampler(List<String> paths, long periodNs, Events events) {
        this.paths = paths;
        this.periodNs = periodNs;
        this.events = events;
    }

    public static Sampler start(List<String> paths, long periodNs, Events events) {
        Sampler sampler = new Sampler(paths, periodNs, events);
        if (!paths.isEmpty() && periodNs > 0) {
            sampler.thread.setDaemon(true);
            sampler.thread.start();
        }
        return sampler;
    }

    /** Takes a last reading. A sensor that hangs is not waited for. */
    public void stop() throws InterruptedException {
        stopped.release();
        thread.join(1000);
    }

    @Override
    public void run() {
        try {
            long dueNs = System.nanoTime();
            do {
                readAll();
                dueNs += periodNs;
                // After slow sensors the sampler rests, and does not catch up.
                if (dueNs - System.nanoTime() <= 0) {
                    dueNs = System.nanoTime() + periodNs;
                }
            } while (!stopped.tryAcquire(dueNs - System.nanoTime(), TimeUnit.NANOSECONDS));
            readAll();
        } catch (InterruptedException ending) {
            Thread.currentThread().interrupt();
        }
    }

    private void readAll() {
        for (int index = 0; index < paths.size(); index++) {
            Event reading = new Event("reading").with("at_ns", System.nanoTime()).with("index", index);
            events.add(reading.with("text", read(paths.get(index))));
        }
    }

    private String read(String path) {
        try (InputStream input = new FileInputStream(path)) {
            return new String(buffer, 0, Proc.readFully(input, buffer), StandardCharsets.UTF_8).trim();
        } catch (IOException unreadable) {
            return null;
        }
    }
}
