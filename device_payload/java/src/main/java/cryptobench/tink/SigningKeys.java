package cryptobench.tink;

import com.google.crypto.tink.InsecureSecretKeyAccess;
import com.google.crypto.tink.Key;
import com.google.crypto.tink.Parameters;
import com.google.crypto.tink.signature.EcdsaParameters;
import com.google.crypto.tink.signature.EcdsaParameters.CurveType;
import com.google.crypto.tink.signature.EcdsaParameters.HashType;
import com.google.crypto.tink.signature.EcdsaPrivateKey;
import com.google.crypto.tink.signature.EcdsaPublicKey;
import com.google.crypto.tink.signature.Ed25519Parameters;
import com.google.crypto.tink.signature.Ed25519PrivateKey;
import com.google.crypto.tink.signature.Ed25519PublicKey;
import com.google.crypto.tink.signature.MlDsaParameters;
import com.google.crypto.tink.signature.MlDsaParameters.MlDsaInstance;
import com.google.crypto.tink.signature.MlDsaPrivateKey;
import com.google.crypto.tink.signature.MlDsaPublicKey;
import com.google.crypto.tink.util.Bytes;
import com.google.crypto.tink.util.SecretBigInteger;
import cryptobench.protocol.Job;
import java.math.BigInteger;
import java.security.GeneralSecurityException;

/** Turns the protocol's raw signing keys into Tink's, and back. */
final class SigningKeys {
    private SigningKeys() {}

    static Parameters parameters(Job job) throws GeneralSecurityException {
        switch (job.text("algorithm")) {
            case "ECDSA":
                return ecdsa(job);
            case "Ed25519":
                return Ed25519Parameters.create();
            default:
                return mlDsa(job);
        }
    }

    static Key publicKey(Job job) throws GeneralSecurityException {
        byte[] raw = job.bytes("public");
        switch (job.text("algorithm")) {
            case "RSA":
                return new RsaKeys(job).publicKey();
            case "ECDSA":
                return EcdsaPublicKey.builder()
                        .setParameters(ecdsa(job))
                        .setPublicPoint(new NistCurve(job.count("key_bits")).point(raw))
                        .build();
            case "Ed25519":
                return Ed25519PublicKey.create(Bytes.copyFrom(raw));
            default:
                return MlDsaPublicKey.builder()
                        .setParameters(mlDsa(job))
                        .setSerializedPublicKey(Bytes.copyFrom(raw))
                        .build();
        }
    }

    static Key privateKey(Job job) throws GeneralSecurityException {
        if (job.text("algorithm").equals("RSA")) {
            return new RsaKeys(job).privateKey();
        }
        byte[] raw = job.bytes("private");
        Key publicKey = publicKey(job);
        if (publicKey instanceof EcdsaPublicKey) {
            BigInteger scalar = new BigInteger(1, raw);
            return EcdsaPrivateKey.builder()
                    .setPublicKey((EcdsaPublicKey) publicKey)
                    .setPrivateValue(SecretBigInteger.fromBigInteger(scalar, InsecureSecretKeyAccess.get()))
                    .build();
        }
        if (publicKey instanceof Ed25519PublicKey) {
            return Ed25519PrivateKey.create((Ed25519PublicKey) publicKey, Keysets.secret(raw));
        }
        return MlDsaPrivateKey.createWithoutVerification((MlDsaPublicKey) publicKey, Keysets.secret(raw));
    }

    /** The private key, then the public key. */
    static byte[][] rawPair(Job job, Key privateKey) throws GeneralSecurityException {
        if (privateKey instanceof EcdsaPrivateKey) {
            EcdsaPrivateKey key = (EcdsaPrivateKey) privateKey;
            NistCurve curve = new NistCurve(job.count("key_bits"));
            return new byte[][] {
                curve.encode(key.getPrivateValue().getBigInteger(InsecureSecretKeyAccess.get())),
                curve.encode(key.getPublicKey().getPublicPoint())
            };
        }
        if (privateKey instanceof Ed25519PrivateKey) {
            Ed25519PrivateKey key = (Ed25519PrivateKey) privateKey;
            return new byte[][] {
                key.getPrivateKeyBytes().toByteArray(InsecureSecretKeyAccess.get()),
                key.getPublicKey().getPublicKeyBytes().toByteArray()
            };
        }
        MlDsaPrivateKey key = (MlDsaPrivateKey) privateKey;
        return new byte[][] {
            key.getPrivateSeed().toByteArray(InsecureSecretKeyAccess.get()),
            key.getPublicKey().getSerializedPublicKey().toByteArray()
        };
    }

    private static EcdsaParameters ecdsa(Job job) throws GeneralSecurityException {
        int keyBits = job.count("key_bits");
        return EcdsaParameters.builder()
                .setSignatureEncoding(EcdsaParameters.SignatureEncoding.DER)
                .setVariant(EcdsaParameters.Variant.NO_PREFIX)
                .setCurveType(keyBits == 256 ? CurveType.NIST_P256 : keyBits == 384 ? CurveType.NIST_P384 : CurveType.NIST_P521)
                .setHashType(Keysets.hash(job, HashType.SHA256, HashType.SHA384, HashType.SHA512))
                .build();
    }

    private static MlDsaParameters mlDsa(Job job) throws GeneralSecurityException {
        String algorithm = job.text("algorithm");
        MlDsaInstance size = algorithm.equals("ML-DSA-44")
                ? MlDsaInstance.ML_DSA_44
                : algorithm.equals("ML-DSA-65") ? MlDsaInstance.ML_DSA_65 : MlDsaInstance.ML_DSA_87;
        return MlDsaParameters.create(size, MlDsaParameters.Variant.NO_PREFIX);
    }
}
