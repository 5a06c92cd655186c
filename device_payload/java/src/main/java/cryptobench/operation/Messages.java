package cryptobench.operation;

import cryptobench.protocol.Job;
import cryptobench.timing.Clock;
import java.io.IOException;

/** Each slot's message: held whole, or made a window at a time while the clock stands still. */
public final class Messages {
    public static final int WINDOW_BYTES = 1 << 20;

    private static final int WHOLE_BYTES = 16 << 20;

    private final long sizeBytes;
    private final Clock clock;
    private final Pattern pattern;
    private final byte[][] whole;
    private final byte[] window;

    public Messages(Job job, Clock clock) throws IOException {
        this.clock = clock;
        sizeBytes = job.number("size");
        pattern = new Pattern(job);
        whole = stream(job) ? null : whole(job, pattern);
        window = stream(job) ? new byte[WINDOW_BYTES] : null;
    }

    public static boolean stream(Job job) {
        return job.number("size") > WHOLE_BYTES;
    }

    /** For a job that does not stream. */
    public static byte[][] whole(Job job) throws IOException {
        return whole(job, new Pattern(job));
    }

    private static byte[][] whole(Job job, Pattern pattern) throws IOException {
        byte[][] messages = new byte[job.pool()][];
        for (int slot = 0; slot < messages.length; slot++) {
            messages[slot] = pattern.message(slot, job.count("size"));
        }
        return messages;
    }

    public void feed(int slot, Sink sink) throws Exception {
        if (whole != null) {
            sink.accept(whole[slot], whole[slot].length);
            return;
        }
        for (long position = 0; position < sizeBytes; position += WINDOW_BYTES) {
            int count = (int) Math.min(WINDOW_BYTES, sizeBytes - position);
            clock.pause();
            pattern.fill(slot, position, window, count);
            clock.resume();
            sink.accept(window, count);
        }
    }
}
