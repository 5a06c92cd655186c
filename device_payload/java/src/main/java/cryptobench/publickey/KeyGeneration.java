package cryptobench.publickey;

import cryptobench.library.JcaNames;
import cryptobench.library.Library;
import cryptobench.operation.Operation;
import cryptobench.protocol.Job;
import cryptobench.protocol.Proofs;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.spec.ECGenParameterSpec;
import java.util.Arrays;
import javax.crypto.interfaces.DHPrivateKey;
import javax.crypto.interfaces.DHPublicKey;
import javax.crypto.spec.DHParameterSpec;

/** Makes a key pair. Encoding it is not timed. */
public final class KeyGeneration implements Operation {
    private final String algorithm;
    private final KeyPairGenerator generator;
    private final KeyPair[] pairs;

    public KeyGeneration(Job job, Library library) throws GeneralSecurityException {
        algorithm = job.text("algorithm");
        generator = library.keyPairGenerator(Keys.algorithm(job, library, "KeyPairGenerator"));
        switch (algorithm) {
            case "RSA":
                generator.initialize(job.count("key_bits"));
                break;
            case "DH":
                int exponentBits = Keys.integer(job, "dh_q").bitLength();
                generator.initialize(
                        new DHParameterSpec(Keys.integer(job, "dh_p"), Keys.integer(job, "dh_g"), exponentBits));
                break;
            case "ECDH":
            case "ECDSA":
                generator.initialize(new ECGenParameterSpec(JcaNames.curve(job)));
                break;
            default:
                break;
        }
        pairs = new KeyPair[job.pool()];
    }

    @Override
    public String provider() {
        return generator.getProvider().getName();
    }

    @Override
    public int run(int slot) {
        pairs[slot] = generator.generateKeyPair();
        return 0;
    }

    @Override
    public void wipe() {
        Arrays.fill(pairs, null);
    }

    @Override
    public void prove(Proofs proofs, int[] slots) {
        for (int slot : slots) {
            PrivateKey privateKey = pairs[slot].getPrivate();
            PublicKey publicKey = pairs[slot].getPublic();
            if (algorithm.equals("DH")) {
                proofs.send(slot, "private", unsigned(((DHPrivateKey) privateKey).getX()));
                proofs.send(slot, "public", unsigned(((DHPublicKey) publicKey).getY()));
            } else if (algorithm.equals("RSA") || algorithm.startsWith("EC")) {
                proofs.send(slot, "private_der", privateKey.getEncoded());
                proofs.send(slot, "public_der", publicKey.getEncoded());
            } else {
                proveRaw(proofs, slot, privateKey.getEncoded(), publicKey.getEncoded());
            }
        }
    }

    /** Providers wrap the newer keys in several ways, not all of which the host can read. */
    private void proveRaw(Proofs proofs, int slot, byte[] pkcs8, byte[] publicKeyInfo) {
        Der key = Der.privateKeyOf(pkcs8);
        if (key.tag == Der.SEQUENCE) {
            // The seed, then the expanded key.
            proofs.send(slot, "private", key.child(0).content);
        } else {
            boolean expanded = algorithm.startsWith("ML-") && key.tag == Der.OCTET_STRING;
            proofs.send(slot, expanded ? "private_expanded" : "private", key.content);
        }
        byte[] bits = new Der(publicKeyInfo).child(1).content;
        proofs.send(slot, "public", Arrays.copyOfRange(bits, 1, bits.length));
    }

    private static byte[] unsigned(BigInteger number) {
        byte[] bytes = number.toByteArray();
        return bytes[0] == 0 ? Arrays.copyOfRange(bytes, 1, bytes.length) : bytes;
    }
}
