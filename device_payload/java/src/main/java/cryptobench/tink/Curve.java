package cryptobench.tink;

import java.security.GeneralSecurityException;

/** A curve in Tink's {@code subtle} package, the only place where Tink offers a bare key agreement. */
interface Curve<K, P> {
    /** A private key and a public key, in the classes that Tink takes for this curve. */
    final class Pair<K, P> {
        final K privateKey;
        final P publicKey;

        Pair(K privateKey, P publicKey) {
            this.privateKey = privateKey;
            this.publicKey = publicKey;
        }
    }

    Pair<K, P> generate() throws GeneralSecurityException;

    byte[] agree(K own, P peer) throws GeneralSecurityException;

    K parsePrivate(byte[] raw) throws GeneralSecurityException;

    P parsePublic(byte[] raw) throws GeneralSecurityException;

    byte[] rawPrivate(K key);

    byte[] rawPublic(P key) throws GeneralSecurityException;
}
