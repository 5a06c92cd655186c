package cryptobench.tink;

import com.google.crypto.tink.subtle.X25519;
import java.security.GeneralSecurityException;

/** Tink's own X25519, in Java. Its keys are the raw bytes. */
final class X25519Curve implements Curve<byte[], byte[]> {
    @Override
    public Pair<byte[], byte[]> generate() throws GeneralSecurityException {
        byte[] privateKey = X25519.generatePrivateKey();
        return new Pair<>(privateKey, X25519.publicFromPrivate(privateKey));
    }

    @Override
    public byte[] agree(byte[] own, byte[] peer) throws GeneralSecurityException {
        return X25519.computeSharedSecret(own, peer);
    }

    @Override
    public byte[] parsePrivate(byte[] raw) {
        return raw;
    }

    @Override
    public byte[] parsePublic(byte[] raw) {
        return raw;
    }

    @Override
    public byte[] rawPrivate(byte[] key) {
        return key;
    }

    @Override
    public byte[] rawPublic(byte[] key) {
        return key;
    }
}
