import com.google.crypto.tink.*;
import com.google.crypto.tink.aead.*;
import com.google.crypto.tink.signature.*;
import com.google.crypto.tink.streamingaead.*;
import com.google.crypto.tink.subtle.X25519;
import java.io.*;

/** Each method is one purpose, both ways, with its key stored and read again. R8 keeps only those that are named. */
public class TinkUses {
    static KeysetHandle stored(Parameters parameters) throws Exception {
        SecretKeyAccess access = InsecureSecretKeyAccess.get();
        byte[] bytes = TinkProtoKeysetFormat.serializeKeyset(KeysetHandle.generateNew(parameters), access);
        return TinkProtoKeysetFormat.parseKeyset(bytes, access);
    }

    public static byte[] aead(byte[] data) throws Exception {
        AeadConfig.register();
        Aead aead = stored(PredefinedAeadParameters.AES256_GCM).getPrimitive(RegistryConfiguration.get(), Aead.class);
        return aead.decrypt(aead.encrypt(data, data), data);
    }

    public static int files(InputStream in, OutputStream out, byte[] data) throws Exception {
        StreamingAeadConfig.register();
        StreamingAead aead = stored(PredefinedStreamingAeadParameters.AES256_GCM_HKDF_1MB)
                .getPrimitive(RegistryConfiguration.get(), StreamingAead.class);
        try (OutputStream stream = aead.newEncryptingStream(out, data)) {
            stream.write(data);
        }
        return aead.newDecryptingStream(in, data).read(data);
    }

    public static void signing(byte[] data) throws Exception {
        SignatureConfig.register();
        KeysetHandle keys = stored(PredefinedSignatureParameters.ED25519);
        byte[] signature = keys.getPrimitive(RegistryConfiguration.get(), PublicKeySign.class).sign(data);
        keys.getPublicKeysetHandle().getPrimitive(RegistryConfiguration.get(), PublicKeyVerify.class).verify(signature, data);
    }

    public static byte[] key_agreement() throws Exception {
        byte[] key = X25519.generatePrivateKey();
        return X25519.computeSharedSecret(key, X25519.publicFromPrivate(key));
    }
}
