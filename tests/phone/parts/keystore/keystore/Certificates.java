package keystore;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.security.PublicKey;

/** KeyMint gives a new key's public half in a certificate, which need not be signed (KeyCreationResult.aidl). */
final class Certificates {
    private static final int SEQUENCE = 0x30;
    private static final byte[] ECDSA_WITH_SHA256 = {6, 8, 0x2a, (byte) 0x86, 0x48, (byte) 0xce, 0x3d, 4, 3, 2};
    private static final byte[] COMMON_NAME = {6, 3, 0x55, 4, 3};

    private Certificates() {}

    static byte[] holding(PublicKey key) {
        byte[] scheme = der(SEQUENCE, ECDSA_WITH_SHA256);
        byte[] name = der(SEQUENCE, der(0x31, der(SEQUENCE, COMMON_NAME, text(0x0c, "Fake"))));
        byte[] validity = der(SEQUENCE, text(0x17, "700101000000Z"), text(0x17, "480101000000Z"));
        byte[] serial = {2, 1, 1};
        byte[] body = der(SEQUENCE, serial, scheme, name, validity, name, key.getEncoded());
        return der(SEQUENCE, body, scheme, der(3, new byte[] {0, 0}));
    }

    private static byte[] text(int tag, String text) {
        return der(tag, text.getBytes(StandardCharsets.US_ASCII));
    }

    private static byte[] der(int tag, byte[]... parts) {
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        for (byte[] part : parts) {
            content.write(part, 0, part.length);
        }
        ByteArrayOutputStream whole = new ByteArrayOutputStream();
        whole.write(tag);
        if (content.size() > 0xff) {
            whole.write(0x82);
            whole.write(content.size() >> 8);
        } else if (content.size() > 0x7f) {
            whole.write(0x81);
        }
        whole.write(content.size());
        whole.write(content.toByteArray(), 0, content.size());
        return whole.toByteArray();
    }
}
