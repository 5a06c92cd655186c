package cryptobench.publickey;

import cryptobench.operation.Outputs;
import cryptobench.protocol.Job;
import java.security.SecureRandom;
import org.bouncycastle.crypto.SecretWithEncapsulation;
import org.bouncycastle.crypto.kems.MLKEMExtractor;
import org.bouncycastle.crypto.kems.MLKEMGenerator;
import org.bouncycastle.crypto.params.MLKEMParameters;
import org.bouncycastle.crypto.params.MLKEMPrivateKeyParameters;
import org.bouncycastle.crypto.params.MLKEMPublicKeyParameters;

/** ML-KEM through Bouncy Castle's own API, which needs no new runtime. */
final class BouncyCastleKem extends Kem {
    private final MLKEMGenerator generator = new MLKEMGenerator(new SecureRandom());
    private final MLKEMPublicKeyParameters publicKey;
    private final MLKEMExtractor extractor;

    BouncyCastleKem(Job job, boolean encapsulate) {
        MLKEMParameters set = parameters(job.text("algorithm"));
        publicKey = encapsulate ? new MLKEMPublicKeyParameters(set, job.bytes("public")) : null;
        extractor = encapsulate ? null : new MLKEMExtractor(new MLKEMPrivateKeyParameters(set, job.bytes("private")));
    }

    private static MLKEMParameters parameters(String algorithm) {
        switch (algorithm) {
            case "ML-KEM-512":
                return MLKEMParameters.ml_kem_512;
            case "ML-KEM-1024":
                return MLKEMParameters.ml_kem_1024;
            default:
                return MLKEMParameters.ml_kem_768;
        }
    }

    @Override
    String provider() {
        return "BC";
    }

    @Override
    int encapsulate(int slot, Outputs secrets, Outputs ciphertexts) {
        SecretWithEncapsulation result = generator.generateEncapsulated(publicKey);
        ciphertexts.keep(slot, result.getEncapsulation());
        return secrets.keep(slot, result.getSecret());
    }

    @Override
    byte[] decapsulate(byte[] ciphertext) {
        return extractor.extractSecret(ciphertext);
    }
}
