package cryptobench.tink;

import com.google.crypto.tink.StreamingAead;
import com.google.crypto.tink.streamingaead.AesGcmHkdfStreamingKey;
import com.google.crypto.tink.streamingaead.AesGcmHkdfStreamingParameters;
import com.google.crypto.tink.streamingaead.StreamingAeadConfig2026;
import cryptobench.cipher.CipherStreams;
import cryptobench.protocol.Job;
import cryptobench.protocol.UnsupportedException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.GeneralSecurityException;

/** Tink's AES-GCM-HKDF streaming AEAD. The job's chunk is its ciphertext segment. */
final class StreamingAeadStreams implements CipherStreams {
    private static final int NONCE_PREFIX_BYTES = 7;
    /** What the keyset's decrypting stream reads ahead, and more. */
    private static final int BUFFER_BYTES = 16 << 10;

    private final StreamingAead aead;
    private final byte[] aad;
    private final int keyBytes;
    private final int segmentBytes;

    StreamingAeadStreams(Job job) throws GeneralSecurityException, UnsupportedException {
        if (!job.text("mode", "").equals("GCM")) {
            throw new UnsupportedException("of the catalogue's ciphers, tink streams only AES-GCM");
        }
        byte[] key = job.bytes("key");
        keyBytes = key.length;
        segmentBytes = job.count("chunk");
        aad = Inputs.aad(job);
        AesGcmHkdfStreamingParameters parameters = AesGcmHkdfStreamingParameters.builder()
                .setKeySizeBytes(keyBytes)
                .setDerivedAesGcmKeySizeBytes(keyBytes)
                .setHkdfHashType(AesGcmHkdfStreamingParameters.HashType.SHA256)
                .setCiphertextSegmentSizeBytes(segmentBytes)
                .build();
        aead = Keysets.of(AesGcmHkdfStreamingKey.create(parameters, Keysets.secret(key)))
                .getPrimitive(StreamingAeadConfig2026.get(), StreamingAead.class);
    }

    @Override
    public String provider() {
        return TinkOperations.PROVIDER;
    }

    @Override
    public boolean authenticates() {
        return true;
    }

    @Override
    public String headerPart() {
        return "tink_header";
    }

    /** Its own length, a salt as long as the key, and the start of every nonce. */
    @Override
    public int headerBytes() {
        return 1 + keyBytes + NONCE_PREFIX_BYTES;
    }

    /** One read can wait for two segments, while a third is partly handed over. */
    @Override
    public long slackBytes() {
        return 3L * segmentBytes + BUFFER_BYTES;
    }

    @Override
    public void prepare(boolean encrypt, int slot) {
        // Each stream draws its own salt and nonce.
    }

    @Override
    public OutputStream encrypting(int slot, OutputStream ciphertext) throws GeneralSecurityException, IOException {
        return aead.newEncryptingStream(ciphertext, aad);
    }

    @Override
    public InputStream decrypting(int slot, InputStream ciphertext) throws GeneralSecurityException, IOException {
        return aead.newDecryptingStream(ciphertext, aad);
    }
}
