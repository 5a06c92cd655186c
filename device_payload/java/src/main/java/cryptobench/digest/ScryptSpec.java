package cryptobench.digest;

import cryptobench.operation.Passwords;
import cryptobench.protocol.Job;
import java.security.spec.KeySpec;

/** scrypt's parameters. Conscrypt finds these getters by their names. */
public final class ScryptSpec implements KeySpec {
    static final int R = 8;

    private final Job job;
    private final char[] password;
    private final byte[] salt;

    ScryptSpec(Job job, int slot) {
        this.job = job;
        password = Passwords.of(job.bytes("key", slot));
        salt = job.bytes("nonce", slot);
    }

    /** N, for that much memory. */
    static int cost(long memoryBytes) {
        return (int) (memoryBytes / (128 * R));
    }

    public char[] getPassword() {
        return password;
    }

    public byte[] getSalt() {
        return salt;
    }

    public int getCostParameter() {
        return cost(job.number("memory", 0));
    }

    public int getBlockSize() {
        return R;
    }

    public int getParallelizationParameter() {
        return job.count("lanes");
    }

    public int getKeyLength() {
        return job.count("key_bits");
    }
}
