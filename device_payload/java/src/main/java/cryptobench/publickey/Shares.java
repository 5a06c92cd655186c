package cryptobench.publickey;

import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PublicKey;
import java.security.spec.X509EncodedKeySpec;
import java.util.Arrays;

/** Turns JCA's public keys into raw key shares and back. A share is the end of the key's X.509 encoding. */
final class Shares {
    private final KeyFactory factory;
    private final byte[] example;
    private final int prefixBytes;

    Shares(KeyFactory factory, PublicKey exampleKey) {
        this.factory = factory;
        example = exampleKey.getEncoded();
        // A bit string begins with its count of unused bits.
        prefixBytes = example.length - (new Der(example).child(1).content.length - 1);
    }

    byte[] encode(PublicKey key) {
        byte[] encoded = key.getEncoded();
        return Arrays.copyOfRange(encoded, prefixBytes, encoded.length);
    }

    PublicKey parse(byte[] share) throws GeneralSecurityException {
        byte[] encoded = example.clone();
        System.arraycopy(share, 0, encoded, prefixBytes, share.length);
        return factory.generatePublic(new X509EncodedKeySpec(encoded));
    }
}
