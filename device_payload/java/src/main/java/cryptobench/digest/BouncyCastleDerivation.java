package cryptobench.digest;

import cryptobench.operation.BufferedOperation;
import cryptobench.operation.Outputs;
import cryptobench.protocol.Job;
import cryptobench.protocol.UnsupportedException;
import cryptobench.system.Vm;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.bouncycastle.crypto.Digest;
import org.bouncycastle.crypto.generators.Argon2BytesGenerator;
import org.bouncycastle.crypto.generators.HKDFBytesGenerator;
import org.bouncycastle.crypto.generators.OpenBSDBCrypt;
import org.bouncycastle.crypto.generators.SCrypt;
import org.bouncycastle.crypto.params.Argon2Parameters;
import org.bouncycastle.crypto.params.HKDFParameters;
import org.bouncycastle.jcajce.provider.util.DigestFactory;

/** Argon2, scrypt, bcrypt and HKDF through Bouncy Castle's own classes, as apps call them. */
final class BouncyCastleDerivation extends BufferedOperation {
    /** The end of a bcrypt string, after its version, cost and salt. */
    private static final int BCRYPT_HASH_CHARACTERS = 31;

    private final String algorithm;
    private final byte[][] secrets;
    private final byte[][] salts;
    private final long memoryBytes;
    private final int iterations;
    private final int lanes;
    private final int keyBytes;
    /** HKDF's. */
    private final Digest digest;

    BouncyCastleDerivation(Job job) throws UnsupportedException {
        algorithm = job.text("algorithm");
        memoryBytes = job.number("memory", 0);
        iterations = (int) job.number("iterations", 0);
        lanes = (int) job.number("lanes", 1);
        keyBytes = (int) job.number("key_bits", 0) / 8;
        if (!Arrays.asList("Argon2id", "Argon2i", "Argon2d", "scrypt", "bcrypt", "HKDF").contains(algorithm)) {
            throw new UnsupportedException("bouncycastle has no " + algorithm);
        }
        digest = job.has("hash") ? DigestFactory.getDigest(job.text("hash").replaceAll("/(\\d+)", "($1)")) : null;
        if (job.has("hash") && digest == null) {
            throw new UnsupportedException("bouncycastle has no " + job.text("hash"));
        }
        // Finding that out by filling the heap keeps the collector busy for a long time.
        if (memoryBytes >= Runtime.getRuntime().maxMemory()) {
            throw UnsupportedException.tooLarge("the cell does not fit " + Vm.heap());
        }
        secrets = new byte[job.pool()][];
        salts = new byte[job.pool()][];
        for (int slot = 0; slot < job.pool(); slot++) {
            secrets[slot] = job.bytes("key", slot);
            salts[slot] = job.bytes("nonce", slot);
        }
        outputs = new Outputs(job.pool());
    }

    @Override
    public String provider() {
        return "BC";
    }

    @Override
    public int run(int slot) {
        return outputs.keep(slot, derive(secrets[slot], salts[slot]));
    }

    private byte[] derive(byte[] secret, byte[] salt) {
        switch (algorithm) {
            case "Argon2id":
                return argon2(Argon2Parameters.ARGON2_id, secret, salt);
            case "Argon2i":
                return argon2(Argon2Parameters.ARGON2_i, secret, salt);
            case "Argon2d":
                return argon2(Argon2Parameters.ARGON2_d, secret, salt);
            case "scrypt":
                return SCrypt.generate(secret, salt, ScryptSpec.cost(memoryBytes), ScryptSpec.R, lanes, keyBytes);
            case "bcrypt":
                String whole = OpenBSDBCrypt.generate("2b", secret, salt, iterations);
                return whole.substring(whole.length() - BCRYPT_HASH_CHARACTERS).getBytes(StandardCharsets.US_ASCII);
            default:
                return hkdf(secret, salt);
        }
    }

    private byte[] argon2(int type, byte[] password, byte[] salt) {
        Argon2BytesGenerator generator = new Argon2BytesGenerator();
        generator.init(new Argon2Parameters.Builder(type)
                .withVersion(Argon2Parameters.ARGON2_VERSION_13)
                .withMemoryAsKB((int) (memoryBytes / 1024))
                .withIterations(iterations)
                .withParallelism(lanes)
                .withSalt(salt)
                .build());
        byte[] key = new byte[keyBytes];
        generator.generateBytes(password, key);
        return key;
    }

    private byte[] hkdf(byte[] inputKey, byte[] salt) {
        HKDFBytesGenerator generator = new HKDFBytesGenerator(digest);
        generator.init(new HKDFParameters(inputKey, salt, null));
        byte[] key = new byte[keyBytes];
        generator.generateBytes(key, 0, keyBytes);
        return key;
    }
}
