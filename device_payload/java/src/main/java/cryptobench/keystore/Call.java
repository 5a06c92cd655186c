package cryptobench.keystore;

import java.security.GeneralSecurityException;
import java.security.Key;

/**
 * One use of a key, through the JCA calls that an app makes. Keystore holds few operations open, and drops the oldest,
 * so each {@link #init} is followed at once by its {@link #finish}.
 */
interface Call {
    /** The first one also gets the engine. */
    void init(Key key, int slot) throws GeneralSecurityException;

    byte[] finish(byte[] input) throws GeneralSecurityException;
}
