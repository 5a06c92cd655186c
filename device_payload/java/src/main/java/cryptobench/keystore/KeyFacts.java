package cryptobench.keystore;

import cryptobench.protocol.Proofs;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.KeyFactory;
import java.security.spec.KeySpec;
import javax.crypto.SecretKey;
import javax.crypto.SecretKeyFactory;

/** What Keystore says of a key, through KeyInfo. */
final class KeyFacts {
    private final Object info;

    KeyFacts(Object info) {
        this.info = info;
    }

    static KeyFacts of(Key key) throws GeneralSecurityException, ClassNotFoundException {
        Class<? extends KeySpec> type = Class.forName("android.security.keystore.KeyInfo").asSubclass(KeySpec.class);
        String algorithm = key.getAlgorithm();
        return new KeyFacts(key instanceof SecretKey
                ? SecretKeyFactory.getInstance(algorithm, Framework.PROVIDER).getKeySpec((SecretKey) key, type)
                : KeyFactory.getInstance(algorithm, Framework.PROVIDER).getKeySpec(key, type));
    }

    void prove(Proofs proofs, int slot) throws ReflectiveOperationException {
        proofs.send(slot, "security_level", securityLevel().getBytes(StandardCharsets.US_ASCII));
        proofs.send(slot, "key_bits", String.valueOf(ask("getKeySize")).getBytes(StandardCharsets.US_ASCII));
    }

    private String securityLevel() throws ReflectiveOperationException {
        int level;
        try {
            level = (Integer) ask("getSecurityLevel");
        } catch (NoSuchMethodException beforeAndroid12) {
            return (Boolean) ask("isInsideSecureHardware") ? "secure" : "software";
        }
        // KeyProperties.SECURITY_LEVEL_*
        switch (level) {
            case -1:
                return "secure";
            case 0:
                return "software";
            case 1:
                return "tee";
            case 2:
                return "strongbox";
            default:
                return "unknown";
        }
    }

    private Object ask(String method) throws ReflectiveOperationException {
        return info.getClass().getMethod(method).invoke(info);
    }
}
