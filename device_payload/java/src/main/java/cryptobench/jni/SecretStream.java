package cryptobench.jni;

import cryptobench.cipher.CipherStreams;
import cryptobench.protocol.Job;
import cryptobench.protocol.UnsupportedException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** libsodium's secretstream as an output stream, with one call through JNI for each chunk. */
final class SecretStream implements CipherStreams {
    private static final int HEADER_BYTES = 24;
    private static final int OVERHEAD_BYTES = 17;

    private final String provider;
    private final byte[] chunk;
    private final byte[] sealed;

    SecretStream(Job job) {
        provider = job.text("library");
        chunk = new byte[job.count("chunk")];
        sealed = new byte[chunk.length + OVERHEAD_BYTES];
        Bridge.open(job, 0, job.text("algorithm"), Bridge.ENCRYPT);
    }

    @Override
    public String provider() {
        return provider;
    }

    @Override
    public boolean authenticates() {
        return true;
    }

    @Override
    public String headerPart() {
        return "secretstream_header";
    }

    @Override
    public int headerBytes() {
        return HEADER_BYTES;
    }

    @Override
    public long slackBytes() {
        return chunk.length;
    }

    @Override
    public void prepare(boolean encrypt, int slot) {
        // Each stream draws its own header.
    }

    @Override
    public OutputStream encrypting(int slot, OutputStream ciphertext) throws IOException {
        ciphertext.write(Bridge.beginStream());
        return new Sealing(ciphertext);
    }

    @Override
    public InputStream decrypting(int slot, InputStream ciphertext) throws UnsupportedException {
        throw new UnsupportedException("through JNI, a stream is only encrypted");
    }

    /** A full chunk waits for the next byte, since the last one is marked. */
    private final class Sealing extends OutputStream {
        private final OutputStream ciphertext;
        private int filled;

        Sealing(OutputStream ciphertext) {
            this.ciphertext = ciphertext;
        }

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value});
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            for (int done = 0; done < length; ) {
                if (filled == chunk.length) {
                    seal(false);
                }
                int count = Math.min(length - done, chunk.length - filled);
                System.arraycopy(bytes, offset + done, chunk, filled, count);
                filled += count;
                done += count;
            }
        }

        @Override
        public void close() throws IOException {
            seal(true);
            ciphertext.close();
        }

        private void seal(boolean last) throws IOException {
            ciphertext.write(sealed, 0, Bridge.passChunk(chunk, filled, last, sealed));
            filled = 0;
        }
    }
}
