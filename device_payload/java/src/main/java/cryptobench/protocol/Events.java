package cryptobench.protocol;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;

/** Events on their way to the host. They wait here, so that ADB is quiet while the clock runs. */
public final class Events {
    private static final long FLUSH_PERIOD_NS = 1_000_000_000;

    private final OutputStream output;
    private final StringBuilder waiting = new StringBuilder();
    private long flushedAtNs = System.nanoTime();
    private boolean ended;

    public Events(OutputStream output) {
        this.output = output;
    }

    public synchronized void add(Event event) {
        if (!ended) {
            waiting.append(event).append('\n');
        }
    }

    public synchronized void send(Event event) {
        add(event);
        flush();
    }

    /** Sends it before the events that wait, which stay. */
    public synchronized void sendAhead(Event event) {
        if (!ended) {
            write(event + "\n");
        }
    }

    /** Sends the last event. Whatever other threads add later is dropped. */
    public synchronized void end(Event event) {
        send(event);
        ended = true;
    }

    public synchronized void flushIfDue() {
        if (System.nanoTime() - flushedAtNs >= FLUSH_PERIOD_NS) {
            flush();
        }
    }

    private void flush() {
        write(waiting.toString());
        waiting.setLength(0);
        flushedAtNs = System.nanoTime();
    }

    private void write(String lines) {
        try {
            output.write(lines.getBytes(StandardCharsets.US_ASCII));
        } catch (IOException hostGone) {
            // Standard input closes too, and the watchdog ends the process.
        }
    }
}
