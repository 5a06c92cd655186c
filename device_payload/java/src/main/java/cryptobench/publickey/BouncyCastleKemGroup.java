package cryptobench.publickey;

import java.security.SecureRandom;
import org.bouncycastle.crypto.AsymmetricCipherKeyPair;
import org.bouncycastle.crypto.SecretWithEncapsulation;
import org.bouncycastle.crypto.generators.MLKEMKeyPairGenerator;
import org.bouncycastle.crypto.kems.MLKEMExtractor;
import org.bouncycastle.crypto.kems.MLKEMGenerator;
import org.bouncycastle.crypto.params.MLKEMKeyGenerationParameters;
import org.bouncycastle.crypto.params.MLKEMParameters;
import org.bouncycastle.crypto.params.MLKEMPrivateKeyParameters;
import org.bouncycastle.crypto.params.MLKEMPublicKeyParameters;

/** ML-KEM-768 in a handshake, through Bouncy Castle's own API. */
final class BouncyCastleKemGroup implements Group {
    private final MLKEMKeyPairGenerator keys = new MLKEMKeyPairGenerator();
    private final MLKEMGenerator secrets;

    BouncyCastleKemGroup() {
        SecureRandom random = new SecureRandom();
        keys.init(new MLKEMKeyGenerationParameters(random, MLKEMParameters.ml_kem_768));
        secrets = new MLKEMGenerator(random);
    }

    @Override
    public String provider() {
        return "BC";
    }

    @Override
    public void offer(Exchange exchange) {
        AsymmetricCipherKeyPair pair = keys.generateKeyPair();
        exchange.clientKey = pair.getPrivate();
        exchange.clientShare = ((MLKEMPublicKeyParameters) pair.getPublic()).getEncoded();
    }

    @Override
    public void answer(Exchange exchange) {
        SecretWithEncapsulation result = secrets.generateEncapsulated(
                new MLKEMPublicKeyParameters(MLKEMParameters.ml_kem_768, exchange.clientShare));
        exchange.serverShare = result.getEncapsulation();
        exchange.serverSecret = result.getSecret();
    }

    @Override
    public void finish(Exchange exchange) {
        MLKEMExtractor extractor = new MLKEMExtractor((MLKEMPrivateKeyParameters) exchange.clientKey);
        exchange.clientSecret = extractor.extractSecret(exchange.serverShare);
    }

    @Override
    public byte[] rawPrivateKey(Exchange exchange) {
        return ((MLKEMPrivateKeyParameters) exchange.clientKey).getSeed();
    }
}
