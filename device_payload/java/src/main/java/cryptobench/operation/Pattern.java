package cryptobench.operation;

import cryptobench.protocol.BadJobException;
import cryptobench.protocol.Job;
import cryptobench.timing.Loading;
import java.io.IOException;
import java.io.RandomAccessFile;

/** The bytes that every message repeats. A file of them stays on disk, since it can outgrow the heap. */
public final class Pattern {
    private static final int SLOT_STRIDE_BYTES = 64;

    private final byte[] bytes;
    private final RandomAccessFile file;
    private final long length;

    public Pattern(Job job) throws IOException {
        long startNs = System.nanoTime();
        file = job.has("pattern_path") ? new RandomAccessFile(job.text("pattern_path"), "r") : null;
        bytes = job.has("pattern") ? job.bytes("pattern") : new byte[0];
        length = file == null ? bytes.length : file.length();
        Loading.leaveOut(startNs);
    }

    public byte[] message(int slot, int sizeBytes) throws IOException {
        long startNs = System.nanoTime();
        byte[] message = new byte[sizeBytes];
        fill(slot, 0, message, sizeBytes);
        Loading.leaveOut(startNs);
        return message;
    }

    /** Puts {@code count} bytes of the slot's message, from {@code position} on, into the window. */
    public void fill(int slot, long position, byte[] window, int count) throws IOException {
        if (count == 0) {
            return;
        }
        if (length == 0) {
            throw new BadJobException("the job's pattern is empty");
        }
        long start = (position + SLOT_STRIDE_BYTES * slot) % length;
        int period = (int) Math.min(count, length);
        int beforeWrap = (int) Math.min(period, length - start);
        copy(start, window, 0, beforeWrap);
        copy(0, window, beforeWrap, period - beforeWrap);
        for (int filled = period; filled < count; filled *= 2) {
            System.arraycopy(window, 0, window, filled, Math.min(filled, count - filled));
        }
    }

    private void copy(long start, byte[] window, int offset, int count) throws IOException {
        if (file == null) {
            System.arraycopy(bytes, (int) start, window, offset, count);
        } else {
            file.seek(start);
            file.readFully(window, offset, count);
        }
    }
}
