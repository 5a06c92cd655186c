package cryptobench.tink;

import cryptobench.cipher.ChunkedDecrypt;
import cryptobench.cipher.ChunkedEncrypt;
import cryptobench.library.Library;
import cryptobench.operation.Messages;
import cryptobench.operation.Operation;
import cryptobench.protocol.Causes;
import cryptobench.protocol.Job;
import cryptobench.protocol.UnsupportedException;
import cryptobench.publickey.Handshake;
import cryptobench.timing.Clock;
import java.security.GeneralSecurityException;

/** Chooses the class that serves a job in Tink, which has interfaces of its own above JCA's. */
public final class TinkOperations {
    /** Tink does not tell which of JCA's providers it takes, or when it takes its own code. */
    static final String PROVIDER = "Tink";

    private TinkOperations() {}

    public static Operation prepare(Job job, Library library, Clock clock) throws Exception {
        try {
            return choose(job, library, clock);
        } catch (GeneralSecurityException refusal) {
            // Tink has no finer class for a key size that it rejects, or a cipher that the platform lacks.
            throw new UnsupportedException("tink refuses it: " + Causes.describe(refusal));
        }
    }

    private static Operation choose(Job job, Library library, Clock clock) throws Exception {
        if (job.has("curve") && !job.text("curve").startsWith("P-")) {
            throw new UnsupportedException("tink has no " + job.text("curve"));
        }
        switch (job.text("algorithm")) {
            case "AES":
            case "ChaCha20-Poly1305":
            case "XChaCha20-Poly1305":
                return cipher(job, clock);
            case "HMAC":
            case "AES-CMAC":
                if (job.text("operation").equals("key_setup")) {
                    return new MacKeySetup(job);
                }
                return Messages.stream(job) ? new LongMac(job, clock) : new WholeMac(job);
            case "HKDF":
                return new HkdfDerivation(job);
            case "ML-DSA-44":
            case "ML-DSA-65":
            case "ML-DSA-87":
                if (!library.offers("KeyPairGenerator", job.text("algorithm"))) {
                    throw new UnsupportedException("tink takes ML-DSA from Conscrypt, and this one lacks it");
                }
                return signature(job);
            case "RSA":
                if (!job.text("operation").matches("sign|verify")) {
                    throw new UnsupportedException("in tink, RSA is measured only for signing and verifying");
                }
                return signature(job);
            case "ECDSA":
            case "Ed25519":
                return signature(job);
            case "X25519":
                return agreement(job, new X25519Curve(), clock);
            case "ECDH":
                return agreement(job, new NistCurve(job.count("key_bits")), clock);
            default:
                throw new UnsupportedException("tink has no " + job.text("algorithm"));
        }
    }

    private static Operation cipher(Job job, Clock clock) throws Exception {
        if (job.text("algorithm").equals("AES") && !job.text("mode").matches("GCM|GCM-SIV|SIV")) {
            throw new UnsupportedException("tink has no AES in " + job.text("mode"));
        }
        switch (job.text("operation")) {
            case "encrypt":
                return new AeadEncrypt(job);
            case "decrypt":
                return new AeadDecrypt(job);
            case "key_setup":
                return new AeadKeySetup(job);
            case "stream_encrypt":
                return new ChunkedEncrypt(job, new StreamingAeadStreams(job), clock);
            case "stream_decrypt":
                return new ChunkedDecrypt(job, new StreamingAeadStreams(job), clock);
            case "file_roundtrip":
                throw new UnsupportedException("tink encrypts files as streams: ask for stream_encrypt");
            default:
                throw lacksOperation(job);
        }
    }

    private static Operation signature(Job job) throws Exception {
        switch (job.text("operation")) {
            case "keygen":
                return new SigningKeyGeneration(job);
            case "sign":
                return new KeysetSign(job);
            case "verify":
                return new KeysetVerify(job);
            default:
                throw lacksOperation(job);
        }
    }

    private static <K, P> Operation agreement(Job job, Curve<K, P> curve, Clock clock) throws Exception {
        switch (job.text("operation")) {
            case "keygen":
                return new CurveKeyGeneration<>(job, curve);
            case "agree":
                return new CurveAgreement<>(job, curve);
            case "handshake":
            case "handshake_client":
            case "handshake_server":
                return new Handshake(job, clock, new CurveGroup<>(curve));
            default:
                throw lacksOperation(job);
        }
    }

    private static UnsupportedException lacksOperation(Job job) {
        return new UnsupportedException("tink has no " + job.text("operation") + " for " + job.text("algorithm"));
    }
}
