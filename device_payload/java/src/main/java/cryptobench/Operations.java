package cryptobench;

import cryptobench.cipher.ChunkedDecrypt;
import cryptobench.cipher.ChunkedEncrypt;
import cryptobench.cipher.Decrypt;
import cryptobench.cipher.Encrypt;
import cryptobench.cipher.FileRoundtrip;
import cryptobench.cipher.JcaStreams;
import cryptobench.cipher.KeySetup;
import cryptobench.cipher.StreamedDecrypt;
import cryptobench.cipher.StreamedEncrypt;
import cryptobench.digest.Hash;
import cryptobench.digest.KeyDerivations;
import cryptobench.digest.MacKeySetup;
import cryptobench.digest.MessageMac;
import cryptobench.function.FunctionCall;
import cryptobench.jni.BridgedOperations;
import cryptobench.jni.JniCopy;
import cryptobench.library.Library;
import cryptobench.operation.Messages;
import cryptobench.operation.Operation;
import cryptobench.protocol.Causes;
import cryptobench.protocol.Job;
import cryptobench.protocol.UnsupportedException;
import cryptobench.publickey.Agreement;
import cryptobench.publickey.Decapsulate;
import cryptobench.publickey.Encapsulate;
import cryptobench.publickey.Handshake;
import cryptobench.publickey.KeyGeneration;
import cryptobench.publickey.RsaCipher;
import cryptobench.publickey.Sign;
import cryptobench.publickey.Verify;
import cryptobench.timing.Clock;
import cryptobench.tink.TinkOperations;
import java.security.GeneralSecurityException;
import java.util.Arrays;

/** Chooses the class that serves a job. */
final class Operations {
    private Operations() {}

    static Operation prepare(Job job, Library library, Clock clock) throws Exception {
        if (job.has("function")) {
            return new FunctionCall(job);
        }
        if (BridgedOperations.serves(library.name())) {
            return BridgedOperations.prepare(job, clock);
        }
        if (library.name().equals("tink")) {
            return TinkOperations.prepare(job, library, clock);
        }
        try {
            return choose(job, library, clock);
        } catch (GeneralSecurityException fault) {
            if (!Library.isRefusal(fault)) {
                throw fault;
            }
            throw new UnsupportedException(library.name() + " refuses it: " + Causes.describe(fault));
        } catch (NoClassDefFoundError | NoSuchMethodError | NoSuchFieldError absent) {
            if (!library.isBundledBouncyCastle()) {
                throw absent;
            }
            // A config may bring an older one than the payload was compiled against.
            throw new UnsupportedException("this Bouncy Castle lacks it: " + Causes.describe(absent));
        } catch (SecurityException unsigned) {
            throw new UnsupportedException(
                    "this Java takes only signed providers; use a build of OpenJDK: " + Causes.describe(unsigned));
        }
    }

    private static Operation choose(Job job, Library library, Clock clock) throws Exception {
        String operation = job.text("operation");
        if (operation.startsWith("handshake")) {
            expect(job, "handshake", "handshake_client", "handshake_server");
            return Handshake.open(job, library, clock);
        }
        switch (job.text("family")) {
            case "hash":
                expect(job, "hash");
                return new Hash(job, library, clock);
            case "mac":
                expect(job, "hash", "key_setup");
                return operation.equals("hash")
                        ? new MessageMac(job, library, clock)
                        : new MacKeySetup(job, library);
            case "kdf":
                expect(job, "hash", "key_setup");
                return KeyDerivations.prepare(job, library);
            case "rsa":
                expect(job, "keygen", "encrypt", "decrypt", "sign", "verify");
                return publicKey(job, library, clock);
            case "agree":
                expect(job, "keygen", "agree");
                return publicKey(job, library, clock);
            case "sign":
                expect(job, "keygen", "sign", "verify");
                return publicKey(job, library, clock);
            case "kem":
                expect(job, "keygen", "encapsulate", "decapsulate");
                return publicKey(job, library, clock);
            case "jni":
                expect(job, "jni_copy");
                return new JniCopy(job);
            case "block":
            case "stream":
            case "aead":
            case "pbe":
                expect(job, "encrypt", "decrypt", "key_setup", "file_roundtrip", "stream_encrypt", "stream_decrypt");
                return cipher(job, library, clock);
            default:
                throw new UnsupportedException("the Java payload has no family " + job.text("family"));
        }
    }

    private static Operation cipher(Job job, Library library, Clock clock) throws Exception {
        switch (job.text("operation")) {
            case "key_setup":
                return new KeySetup(job, library, clock);
            case "file_roundtrip":
                return new FileRoundtrip(job, library, clock);
            case "stream_encrypt":
                return new ChunkedEncrypt(job, new JcaStreams(job, library), clock);
            case "stream_decrypt":
                return new ChunkedDecrypt(job, new JcaStreams(job, library), clock);
            case "encrypt":
                return Messages.stream(job)
                        ? new StreamedEncrypt(job, library, clock)
                        : new Encrypt(job, library, clock);
            default:
                return Messages.stream(job)
                        ? new StreamedDecrypt(job, library, clock)
                        : new Decrypt(job, library, clock);
        }
    }

    private static Operation publicKey(Job job, Library library, Clock clock) throws Exception {
        switch (job.text("operation")) {
            case "keygen":
                return new KeyGeneration(job, library);
            case "agree":
                return new Agreement(job, library);
            case "sign":
                return new Sign(job, library, clock);
            case "verify":
                return new Verify(job, library, clock);
            case "encapsulate":
                return new Encapsulate(job, library);
            case "decapsulate":
                return new Decapsulate(job, library);
            default:
                return new RsaCipher(job, library);
        }
    }

    private static void expect(Job job, String... operations) throws UnsupportedException {
        if (!Arrays.asList(operations).contains(job.text("operation"))) {
            throw new UnsupportedException(
                    "the Java payload has no " + job.text("operation") + " for " + job.text("algorithm"));
        }
    }
}
