import java.security.Provider;
import org.bouncycastle.crypto.generators.Argon2BytesGenerator;
import org.bouncycastle.crypto.params.Argon2Parameters;
import org.bouncycastle.jce.provider.BouncyCastleProvider;

/** Argon2id has an API of its own. All else is measured through the provider, which finds its classes by name. */
public class BouncyCastleUses {
    public static void password(byte[] password, byte[] salt, byte[] key) {
        Argon2BytesGenerator generator = new Argon2BytesGenerator();
        generator.init(new Argon2Parameters.Builder(Argon2Parameters.ARGON2_id).withSalt(salt).build());
        generator.generateBytes(password, key);
    }

    public static Provider aead() {
        return new BouncyCastleProvider();
    }
}
