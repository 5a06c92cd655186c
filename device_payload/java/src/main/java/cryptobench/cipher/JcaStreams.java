package cryptobench.cipher;

import cryptobench.library.Library;
import cryptobench.protocol.Job;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.GeneralSecurityException;
import javax.crypto.CipherInputStream;
import javax.crypto.CipherOutputStream;

/** {@link CipherOutputStream} and {@link CipherInputStream}. */
public final class JcaStreams implements CipherStreams {
    /** CipherInputStream reads ahead, by 512 bytes or by 8 KiB. */
    private static final int SLACK_BYTES = 16 << 10;

    private final JcaEngine encrypter;
    private final JcaEngine decrypter;

    public JcaStreams(Job job, Library library) throws GeneralSecurityException {
        encrypter = JcaEngine.open(job, library, true);
        boolean decrypts = job.text("operation").equals("stream_decrypt");
        decrypter = decrypts ? JcaEngine.open(job, library, false) : null;
    }

    @Override
    public String provider() {
        return (decrypter == null ? encrypter : decrypter).provider();
    }

    @Override
    public boolean authenticates() {
        return encrypter.authenticates();
    }

    @Override
    public String headerPart() {
        return null;
    }

    @Override
    public int headerBytes() {
        return 0;
    }

    @Override
    public long slackBytes() {
        return SLACK_BYTES;
    }

    @Override
    public void prepare(boolean encrypt, int slot) throws GeneralSecurityException {
        (encrypt ? encrypter : decrypter).allow(encrypt, slot);
    }

    @Override
    public OutputStream encrypting(int slot, OutputStream ciphertext) throws GeneralSecurityException {
        encrypter.begin(true, 0, slot);
        return new CipherOutputStream(ciphertext, encrypter.cipher());
    }

    @Override
    public InputStream decrypting(int slot, InputStream ciphertext) throws GeneralSecurityException {
        decrypter.begin(false, 0, slot);
        return new CipherInputStream(ciphertext, decrypter.cipher());
    }
}
