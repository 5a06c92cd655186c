import java.security.MessageDigest;
import java.security.MessageDigestSpi;
import java.security.NoSuchAlgorithmException;
import java.security.Provider;

/** A provider of SHA-256 that also hashes the first bytes of each message to no purpose. */
public class Planted extends Provider {
    private static final long serialVersionUID = 1;
    private static int extraBytes;

    /** With no extra work. */
    public Planted() {
        super("Planted", "1", "SHA-256 with extra work");
        put("MessageDigest.SHA-256", Sha256.class.getName());
    }

    /** 8 blocks more than the 257 of a 16 KiB message. */
    public static final class Slower extends Planted {
        private static final long serialVersionUID = 1;

        public Slower() {
            extraBytes = 512;
        }
    }

    public static final class Sha256 extends MessageDigestSpi {
        private final MessageDigest digest = MessageDigest.getInstance("SHA-256", "SUN");
        private final MessageDigest extra = MessageDigest.getInstance("SHA-256", "SUN");

        public Sha256() throws NoSuchAlgorithmException, java.security.NoSuchProviderException {}

        @Override
        protected void engineUpdate(byte input) {
            digest.update(input);
        }

        @Override
        protected void engineUpdate(byte[] input, int offset, int length) {
            digest.update(input, offset, length);
            extra.update(input, offset, Math.min(length, extraBytes));
        }

        @Override
        protected byte[] engineDigest() {
            return digest.digest();
        }

        @Override
        protected int engineGetDigestLength() {
            return digest.getDigestLength();
        }

        @Override
        protected void engineReset() {
            digest.reset();
        }
    }
}
