package cryptobench.tink;

import com.google.crypto.tink.InsecureSecretKeyAccess;
import com.google.crypto.tink.Key;
import com.google.crypto.tink.signature.RsaSsaPkcs1Parameters;
import com.google.crypto.tink.signature.RsaSsaPkcs1PrivateKey;
import com.google.crypto.tink.signature.RsaSsaPkcs1PublicKey;
import com.google.crypto.tink.signature.RsaSsaPssParameters;
import com.google.crypto.tink.signature.RsaSsaPssPrivateKey;
import com.google.crypto.tink.signature.RsaSsaPssPublicKey;
import com.google.crypto.tink.util.SecretBigInteger;
import cryptobench.library.JcaNames;
import cryptobench.protocol.Job;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.MessageDigest;
import java.security.interfaces.RSAPrivateCrtKey;
import java.security.spec.PKCS8EncodedKeySpec;

/** The job's RSA key as Tink's, whose classes for PKCS #1 and for PSS share no type. */
final class RsaKeys {
    private final Job job;
    private final RSAPrivateCrtKey key;

    RsaKeys(Job job) throws GeneralSecurityException {
        this.job = job;
        key = (RSAPrivateCrtKey)
                KeyFactory.getInstance("RSA").generatePrivate(new PKCS8EncodedKeySpec(job.bytes("private_der")));
    }

    Key publicKey() throws GeneralSecurityException {
        return JcaNames.isPss(job) ? pss() : pkcs1();
    }

    Key privateKey() throws GeneralSecurityException {
        if (JcaNames.isPss(job)) {
            return RsaSsaPssPrivateKey.builder()
                    .setPublicKey(pss())
                    .setPrimes(secret(key.getPrimeP()), secret(key.getPrimeQ()))
                    .setPrivateExponent(secret(key.getPrivateExponent()))
                    .setPrimeExponents(secret(key.getPrimeExponentP()), secret(key.getPrimeExponentQ()))
                    .setCrtCoefficient(secret(key.getCrtCoefficient()))
                    .build();
        }
        return RsaSsaPkcs1PrivateKey.builder()
                .setPublicKey(pkcs1())
                .setPrimes(secret(key.getPrimeP()), secret(key.getPrimeQ()))
                .setPrivateExponent(secret(key.getPrivateExponent()))
                .setPrimeExponents(secret(key.getPrimeExponentP()), secret(key.getPrimeExponentQ()))
                .setCrtCoefficient(secret(key.getCrtCoefficient()))
                .build();
    }

    private RsaSsaPkcs1PublicKey pkcs1() throws GeneralSecurityException {
        RsaSsaPkcs1Parameters parameters = RsaSsaPkcs1Parameters.builder()
                .setModulusSizeBits(job.count("key_bits"))
                .setPublicExponent(key.getPublicExponent())
                .setHashType(Keysets.hash(
                        job,
                        RsaSsaPkcs1Parameters.HashType.SHA256,
                        RsaSsaPkcs1Parameters.HashType.SHA384,
                        RsaSsaPkcs1Parameters.HashType.SHA512))
                .setVariant(RsaSsaPkcs1Parameters.Variant.NO_PREFIX)
                .build();
        return RsaSsaPkcs1PublicKey.builder().setParameters(parameters).setModulus(key.getModulus()).build();
    }

    private RsaSsaPssPublicKey pss() throws GeneralSecurityException {
        RsaSsaPssParameters.HashType hash = Keysets.hash(
                job,
                RsaSsaPssParameters.HashType.SHA256,
                RsaSsaPssParameters.HashType.SHA384,
                RsaSsaPssParameters.HashType.SHA512);
        RsaSsaPssParameters parameters = RsaSsaPssParameters.builder()
                .setModulusSizeBits(job.count("key_bits"))
                .setPublicExponent(key.getPublicExponent())
                .setSigHashType(hash)
                .setMgf1HashType(hash)
                .setSaltLengthBytes(MessageDigest.getInstance(job.text("hash")).getDigestLength())
                .setVariant(RsaSsaPssParameters.Variant.NO_PREFIX)
                .build();
        return RsaSsaPssPublicKey.builder().setParameters(parameters).setModulus(key.getModulus()).build();
    }

    private static SecretBigInteger secret(BigInteger number) {
        return SecretBigInteger.fromBigInteger(number, InsecureSecretKeyAccess.get());
    }
}
