package cryptobench.tink;

import com.google.crypto.tink.InsecureSecretKeyAccess;
import com.google.crypto.tink.Key;
import com.google.crypto.tink.Parameters;
import com.google.crypto.tink.signature.EcdsaParameters;
import com.google.crypto.tink.signature.EcdsaPrivateKey;
import com.google.crypto.tink.signature.EcdsaPublicKey;
import com.google.crypto.tink.signature.Ed25519Parameters;
import com.google.crypto.tink.signature.Ed25519PrivateKey;
import com.google.crypto.tink.signature.Ed25519PublicKey;
import com.google.crypto.tink.signature.MlDsaParameters;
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
                return ecdsa(job.count("key_bits"));
            case "Ed25519":
                return Ed25519Parameters.create();
            default:
                return mlDsa();
        }
    }

    static Key publicKey(Job job) throws GeneralSecurityException {
        byte[] raw = job.bytes("public");
        switch (job.text("algorithm")) {
            case "ECDSA":
                return EcdsaPublicKey.builder()
                        .setParameters(ecdsa(job.count("key_bits")))
                        .setPublicPoint(new NistCurve(job.count("key_bits")).point(raw))
                        .build();
            case "Ed25519":
                return Ed25519PublicKey.create(Bytes.copyFrom(raw));
            default:
                return MlDsaPublicKey.builder()
                        .setParameters(mlDsa())
                        .setSerializedPublicKey(Bytes.copyFrom(raw))
                        .build();
        }
    }

    static Key privateKey(Job job) throws GeneralSecurityException {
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

    private static EcdsaParameters ecdsa(int keyBits) throws GeneralSecurityException {
        EcdsaParameters.Builder builder = EcdsaParameters.builder()
                .setSignatureEncoding(EcdsaParameters.SignatureEncoding.DER)
                .setVariant(EcdsaParameters.Variant.NO_PREFIX);
        if (keyBits == 256) {
            builder.setCurveType(EcdsaParameters.CurveType.NIST_P256).setHashType(EcdsaParameters.HashType.SHA256);
        } else if (keyBits == 384) {
            builder.setCurveType(EcdsaParameters.CurveType.NIST_P384).setHashType(EcdsaParameters.HashType.SHA384);
        } else {
            builder.setCurveType(EcdsaParameters.CurveType.NIST_P521).setHashType(EcdsaParameters.HashType.SHA512);
        }
        return builder.build();
    }

    private static MlDsaParameters mlDsa() {
        return MlDsaParameters.create(MlDsaParameters.MlDsaInstance.ML_DSA_65, MlDsaParameters.Variant.NO_PREFIX);
    }
}
