package cryptobench.jni;

import cryptobench.cipher.ChunkedEncrypt;
import cryptobench.operation.Messages;
import cryptobench.operation.Operation;
import cryptobench.protocol.Job;
import cryptobench.protocol.UnsupportedException;
import cryptobench.publickey.Handshake;
import cryptobench.timing.Clock;

/** Chooses the class that serves a job of a native library that Java calls, such as {@code libsodium-jni}. */
public final class BridgedOperations {
    private static final String SUFFIX = "-jni";

    private BridgedOperations() {}

    public static boolean serves(String library) {
        return library.endsWith(SUFFIX);
    }

    /** Null unless such a library has been opened. */
    public static String path() {
        return Bridge.path;
    }

    public static Operation prepare(Job job, Clock clock) throws Exception {
        String operation = job.text("operation");
        String family = job.text("family");
        String algorithm = job.text("algorithm");
        if (operation.startsWith("handshake")) {
            return algorithm.equals("X25519MLKEM768")
                    ? new Handshake(job, clock, new BridgedGroup(job, 0, "ML-KEM-768"), new BridgedGroup(job, 1, "X25519"))
                    : new Handshake(job, clock, new BridgedGroup(job, 0, algorithm));
        }
        if (operation.equals("stream_encrypt")) {
            return new ChunkedEncrypt(job, new SecretStream(job), clock);
        }
        if (family.equals("kdf")) {
            return new BridgedCall(job, Bridge.KEY_SETUP);
        }
        if (job.has("size") && Messages.stream(job)) {
            throw new UnsupportedException("through JNI, a whole message has at most 16 MiB");
        }
        if (operation.equals("encrypt") && (family.equals("block") || family.equals("aead"))) {
            return new BridgedCall(job, Bridge.ENCRYPT);
        }
        if (operation.equals("hash")) {
            return new BridgedCall(job, Bridge.HASH);
        }
        if (operation.equals("sign") && family.equals("sign")) {
            return new BridgedCall(job, Bridge.SIGN);
        }
        throw new UnsupportedException("through JNI, " + operation + " is not measured for " + algorithm);
    }
}
