package cryptobench.jni;

import cryptobench.operation.Messages;
import cryptobench.operation.Operation;
import cryptobench.protocol.Job;
import cryptobench.protocol.Proofs;
import cryptobench.protocol.UnsupportedException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Sends a string to C, where it is copied, and takes the copy back. */
public final class JniCopy implements Operation {
    private final String[] messages;
    private final String[] copies;

    public JniCopy(Job job) throws IOException, UnsupportedException {
        if (Messages.stream(job)) {
            throw new UnsupportedException("a string crosses JNI whole, and this one is over 16 MiB");
        }
        byte[][] bytes = Messages.whole(job);
        messages = new String[bytes.length];
        copies = new String[bytes.length];
        for (int slot = 0; slot < bytes.length; slot++) {
            for (byte b : bytes[slot]) {
                if (b <= 0) {
                    throw new UnsupportedException("jni_copy takes ASCII text with no zero byte");
                }
            }
            messages[slot] = new String(bytes[slot], StandardCharsets.US_ASCII);
        }
        System.load(job.text("jni_path"));
    }

    /** device_payload/jni/copy.c */
    private static native String copy(String text);

    @Override
    public String provider() {
        return "JNI";
    }

    @Override
    public int run(int slot) {
        String copy = copy(messages[slot]);
        copies[slot] = copy;
        int word = 0;
        for (int i = Math.min(copy.length(), 4) - 1; i >= 0; i--) {
            word = word << 8 | copy.charAt(i);
        }
        return word;
    }

    @Override
    public void wipe() {
        Arrays.fill(copies, null);
    }

    @Override
    public void prove(Proofs proofs, int[] slots) {
        for (int slot : slots) {
            proofs.send(slot, "output", copies[slot].getBytes(StandardCharsets.US_ASCII));
        }
    }
}
