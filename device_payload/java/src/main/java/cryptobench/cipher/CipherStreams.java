package cryptobench.cipher;

import java.io.InputStream;
import java.io.OutputStream;

/** A library's encrypting and decrypting streams. One of each may be open at once. */
public interface CipherStreams {
    String provider();

    boolean authenticates();

    /** The part that proves the random header of the library's own format. Null if there is no header. */
    String headerPart();

    int headerBytes();

    /** More than it ever keeps back, unless it holds the whole message. */
    long slackBytes();

    /** What must come, untimed, before a stream in that direction and slot is opened. */
    void prepare(boolean encrypt, int slot) throws Exception;

    OutputStream encrypting(int slot, OutputStream ciphertext) throws Exception;

    InputStream decrypting(int slot, InputStream ciphertext) throws Exception;
}
