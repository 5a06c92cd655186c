package cryptobench.jni;

import cryptobench.protocol.Job;
import java.nio.charset.StandardCharsets;

/** A native library's adapter, behind device_payload/jni/bridge. A fault there sends its event and ends the process. */
final class Bridge {
    // From cb_operation in adapter.h.
    static final int ENCRYPT = 0;
    static final int KEY_SETUP = 2;
    static final int HASH = 4;
    static final int KEYGEN = 5;
    static final int SIGN = 7;
    /** CB_MAX_POOL keys are the client's, and the next is the server's. */
    static final int CLIENT_KEYS = 4;

    private static final String[] TEXTS = {"mode", "family", "hash", "curve"};
    private static final String[] BYTES = {"key", "nonce", "aad", "private", "public", "private_der", "public_der"};

    /** The library's own words for the code that it chose. */
    static String path;

    private Bridge() {}

    static void open(Job job, int group, String algorithm, int operation) {
        System.load(job.text("jni_path"));
        byte[][] fields = new byte[1 + TEXTS.length + BYTES.length][];
        int count = 0;
        fields[count++] = algorithm.getBytes(StandardCharsets.US_ASCII);
        for (String name : TEXTS) {
            fields[count++] = job.has(name) ? job.text(name).getBytes(StandardCharsets.US_ASCII) : null;
        }
        for (String name : BYTES) {
            fields[count++] = job.has(name) ? job.bytes(name) : null;
        }
        byte[] words = openAdapter(
                group,
                fields,
                operation,
                (int) job.number("key_bits", 0),
                (int) job.number("iterations", 0),
                (int) job.number("lanes", 0),
                job.number("memory", 0),
                job.number("size", 0),
                job.number("chunk", 0));
        path = new String(words, StandardCharsets.US_ASCII);
    }

    private static native byte[] openAdapter(
            int group,
            byte[][] fields,
            int operation,
            int keyBits,
            int iterations,
            int lanes,
            long memory,
            long size,
            long chunk);

    /** Hashes, derives or signs. What the operation does not take is null. */
    static native byte[] run(byte[] key, byte[] nonce, byte[] message);

    static native int encrypt(byte[] nonce, byte[] message, byte[] output);

    /** Gives the stream's header. */
    static native byte[] beginStream();

    static native int passChunk(byte[] chunk, int length, boolean last, byte[] output);

    static native byte[] generate(int group, int key);

    static native byte[] derive(int group, int key, byte[] peerShare);

    /** Gives the ciphertext. */
    static native byte[] encapsulate(int group, byte[] peerShare, byte[] secret);

    static native byte[] exportPrivate(int group, int key);
}
