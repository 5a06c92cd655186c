package cryptobench.cipher;

import cryptobench.operation.Messages;
import cryptobench.operation.Pattern;
import cryptobench.protocol.BadJobException;
import cryptobench.protocol.Job;
import java.io.IOException;
import java.io.OutputStream;

/** Writes a slot's message to a stream in the job's chunks, a window of whole chunks at a time. */
final class ChunkFeeder {
    final long sizeBytes;
    final int chunkBytes;
    final int windowBytes;

    private final Pattern pattern;
    private final byte[] window;
    private int slot;
    private long position;
    private int filled;

    ChunkFeeder(Job job) throws IOException {
        sizeBytes = job.number("size");
        chunkBytes = job.count("chunk");
        if (chunkBytes == 0) {
            throw new BadJobException("the job's chunk is 0");
        }
        windowBytes = Math.max(1, Messages.WINDOW_BYTES / chunkBytes) * chunkBytes;
        window = new byte[windowBytes];
        pattern = new Pattern(job);
    }

    void rewind(int slot) {
        this.slot = slot;
        position = 0;
    }

    /** Makes the next window. False at the message's end. */
    boolean fill() throws IOException {
        filled = (int) Math.min(windowBytes, sizeBytes - position);
        pattern.fill(slot, position, window, filled);
        position += filled;
        return filled > 0;
    }

    void writeTo(OutputStream stream) throws IOException {
        for (int offset = 0; offset < filled; offset += chunkBytes) {
            stream.write(window, offset, Math.min(chunkBytes, filled - offset));
        }
    }

    long position() {
        return position;
    }
}
