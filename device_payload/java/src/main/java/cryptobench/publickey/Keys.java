package cryptobench.publickey;

import cryptobench.library.JcaNames;
import cryptobench.library.Library;
import cryptobench.protocol.Job;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.spec.ECGenParameterSpec;
import java.security.spec.InvalidKeySpecException;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import javax.crypto.spec.DHPrivateKeySpec;
import javax.crypto.spec.DHPublicKeySpec;

/** The job's keys, parsed by the library that will use them. */
final class Keys {
    private final Job job;
    private final KeyFactory factory;
    private final boolean dh;

    Keys(Job job, Library library) throws GeneralSecurityException {
        this.job = job;
        if (job.text("curve", "").equals("secp256k1")) {
            // Only a generator says that it lacks a curve. Elsewhere that looks like a broken key.
            library.keyPairGenerator("EC").initialize(new ECGenParameterSpec(JcaNames.curve(job)));
        }
        factory = library.keyFactory(algorithm(job, library, "KeyFactory"));
        dh = job.text("algorithm").equals("DH");
    }

    /** The name of the keys' algorithm, for that type of service. */
    static String algorithm(Job job, Library library, String type) {
        return algorithm(job.text("algorithm"), library, type);
    }

    static String algorithm(String algorithm, Library library, String type) {
        switch (algorithm) {
            case "ECDH":
            case "ECDSA":
                return "EC";
            case "X25519":
                // Some Androids have it only as XDH.
                return library.offers(type, algorithm) || !library.offers(type, "XDH") ? algorithm : "XDH";
            default:
                return algorithm;
        }
    }

    static BigInteger integer(Job job, String name) {
        return new BigInteger(1, job.bytes(name));
    }

    /** DH goes by its numbers, since the JDK cannot read a group in X9.42's encoding. */
    PrivateKey privateKey() throws GeneralSecurityException {
        if (dh) {
            return factory.generatePrivate(
                    new DHPrivateKeySpec(integer(job, "private"), integer(job, "dh_p"), integer(job, "dh_g")));
        }
        try {
            return factory.generatePrivate(new PKCS8EncodedKeySpec(job.bytes("private_der")));
        } catch (InvalidKeySpecException unread) {
            if (!job.text("algorithm").startsWith("ML-")) {
                throw unread;
            }
            // JDK 25 takes only the expanded key.
            throw new InvalidKeyException("it cannot read a private key that is given as its seed", unread);
        }
    }

    PublicKey publicKey() throws GeneralSecurityException {
        return factory.generatePublic(new X509EncodedKeySpec(job.bytes("public_der")));
    }

    PublicKey peer(int slot) throws GeneralSecurityException {
        if (!dh) {
            return factory.generatePublic(new X509EncodedKeySpec(job.bytes("peer_der", slot)));
        }
        BigInteger y = new BigInteger(1, job.bytes("peer", slot));
        return factory.generatePublic(new DHPublicKeySpec(y, integer(job, "dh_p"), integer(job, "dh_g")));
    }
}
