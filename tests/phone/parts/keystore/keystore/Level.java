package keystore;

import static keystore.Terms.require;

import android.hardware.security.keymint.Algorithm;
import android.hardware.security.keymint.BlockMode;
import android.hardware.security.keymint.Digest;
import android.hardware.security.keymint.ErrorCode;
import android.hardware.security.keymint.KeyOrigin;
import android.hardware.security.keymint.KeyParameter;
import android.hardware.security.keymint.KeyParameterValue;
import android.hardware.security.keymint.SecurityLevel;
import android.hardware.security.keymint.Tag;
import android.os.ServiceSpecificException;
import android.system.keystore2.AuthenticatorSpec;
import android.system.keystore2.CreateOperationResponse;
import android.system.keystore2.EphemeralStorageKeyResponse;
import android.system.keystore2.IKeystoreSecurityLevel;
import android.system.keystore2.KeyDescriptor;
import android.system.keystore2.KeyMetadata;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.SecureRandom;
import java.security.interfaces.ECKey;
import java.security.interfaces.RSAKey;
import java.util.Arrays;

/** After keystore2/src/security_level.rs. It offers just what IKeyMintDevice.aidl requires of a TEE or a StrongBox. */
final class Level extends IKeystoreSecurityLevel.Stub {
    /** By the values of EcCurve. */
    private static final int[] CURVE_BITS = {224, 256, 384, 521};

    private final int level;

    Level(int level) {
        this.level = Service.has("software") ? SecurityLevel.SOFTWARE : level;
    }

    @Override
    public KeyMetadata generateKey(KeyDescriptor descriptor, KeyDescriptor attester, KeyParameter[] parameters, int flags, byte[] entropy) {
        StoredKey key = blank(descriptor, parameters, KeyOrigin.GENERATED);
        int algorithm = key.terms.number(Tag.ALGORITHM, ErrorCode.UNSUPPORTED_ALGORITHM);
        int bits = algorithm == Algorithm.EC
                ? CURVE_BITS[key.terms.number(Tag.EC_CURVE, ErrorCode.UNSUPPORTED_EC_CURVE)]
                : key.terms.number(Tag.KEY_SIZE, ErrorCode.UNSUPPORTED_KEY_SIZE);
        check(key.terms, algorithm, bits);
        if (algorithm == Algorithm.AES || algorithm == Algorithm.HMAC) {
            key.material = new byte[bits / 8];
            if (!Service.has("one-key")) {
                new SecureRandom().nextBytes(key.material);
            }
            return keep(key);
        }
        require(key.terms.has(Tag.CERTIFICATE_NOT_BEFORE), ErrorCode.MISSING_NOT_BEFORE);
        require(key.terms.has(Tag.CERTIFICATE_NOT_AFTER), ErrorCode.MISSING_NOT_AFTER);
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithm == Algorithm.EC ? "EC" : "RSA");
            generator.initialize(bits);
            KeyPair pair = generator.generateKeyPair();
            key.material = pair.getPrivate().getEncoded();
            key.certificate = Certificates.holding(pair.getPublic());
        } catch (GeneralSecurityException fault) {
            throw new ServiceSpecificException(ErrorCode.UNKNOWN_ERROR, fault.toString());
        }
        return keep(key);
    }

    @Override
    public KeyMetadata importKey(KeyDescriptor descriptor, KeyDescriptor attester, KeyParameter[] parameters, int flags, byte[] material) {
        StoredKey key = blank(descriptor, parameters, KeyOrigin.IMPORTED);
        key.material = material.clone();
        int algorithm = key.terms.number(Tag.ALGORITHM, ErrorCode.UNSUPPORTED_ALGORITHM);
        int bits = material.length * 8;
        if (algorithm == Algorithm.EC || algorithm == Algorithm.RSA) {
            PrivateKey parsed = Operation.privateKey(key);
            bits = parsed instanceof RSAKey
                    ? ((RSAKey) parsed).getModulus().bitLength()
                    : ((ECKey) parsed).getParams().getCurve().getField().getFieldSize();
        }
        if (key.terms.has(Tag.KEY_SIZE)) {
            require(key.terms.all(Tag.KEY_SIZE).contains(bits), ErrorCode.IMPORT_PARAMETER_MISMATCH);
        }
        check(key.terms, algorithm, bits);
        return keep(key);
    }

    private StoredKey blank(KeyDescriptor descriptor, KeyParameter[] parameters, int origin) {
        StoredKey key = new StoredKey();
        key.alias = descriptor.alias;
        key.level = level;
        key.terms = new Terms(parameters);
        key.terms.add(Tag.ORIGIN, KeyParameterValue.origin, origin);
        return key;
    }

    private void check(Terms terms, int algorithm, int bits) {
        boolean isTee = level != SecurityLevel.STRONGBOX;
        if (algorithm == Algorithm.AES) {
            require(bits == 128 || bits == 256 || isTee && bits == 192, ErrorCode.UNSUPPORTED_KEY_SIZE);
        } else if (algorithm == Algorithm.RSA) {
            require(bits == 2048 || isTee && Arrays.asList(1024, 3072, 4096).contains(bits), ErrorCode.UNSUPPORTED_KEY_SIZE);
        } else if (algorithm == Algorithm.EC) {
            require(bits == 256 || isTee, ErrorCode.UNSUPPORTED_EC_CURVE);
        } else {
            require(algorithm == Algorithm.HMAC, ErrorCode.UNSUPPORTED_ALGORITHM);
            require(bits >= 64 && bits <= 512, ErrorCode.UNSUPPORTED_KEY_SIZE);
            terms.number(Tag.DIGEST, ErrorCode.UNSUPPORTED_DIGEST);
        }
        if (algorithm == Algorithm.HMAC || terms.all(Tag.BLOCK_MODE).contains(BlockMode.GCM)) {
            terms.number(Tag.MIN_MAC_LENGTH, ErrorCode.MISSING_MIN_MAC_LENGTH);
        }
        if (!terms.has(Tag.KEY_SIZE)) {
            terms.add(Tag.KEY_SIZE, KeyParameterValue.integer, bits);
        }
    }

    /** The real service is another process, so a key is stored even if its caller is killed while it waits. */
    private KeyMetadata keep(StoredKey key) {
        key.save();
        while (Service.has("stalls")) {
            Thread.yield();
        }
        return key.metadata();
    }

    @Override
    public CreateOperationResponse createOperation(KeyDescriptor descriptor, KeyParameter[] parameters, boolean forced) {
        StoredKey key = StoredKey.find(descriptor);
        Terms asked = new Terms(parameters);
        for (Object digest : asked.all(Tag.DIGEST)) {
            require(level != SecurityLevel.STRONGBOX || digest.equals(Digest.SHA_2_256), ErrorCode.UNSUPPORTED_DIGEST);
        }
        CreateOperationResponse response = new CreateOperationResponse();
        response.iOperation = new Operation(key, asked);
        return response;
    }

    @Override
    public KeyMetadata importWrappedKey(KeyDescriptor key, KeyDescriptor wrapper, byte[] mask, KeyParameter[] parameters, AuthenticatorSpec[] authenticators) {
        throw new ServiceSpecificException(ErrorCode.UNIMPLEMENTED);
    }

    @Override
    public EphemeralStorageKeyResponse convertStorageKeyToEphemeral(KeyDescriptor key) {
        throw new ServiceSpecificException(ErrorCode.UNIMPLEMENTED);
    }

    @Override
    public void deleteKey(KeyDescriptor key) {
        throw new ServiceSpecificException(ErrorCode.INVALID_ARGUMENT);
    }

    @Override
    public int getInterfaceVersion() {
        return VERSION;
    }

    @Override
    public String getInterfaceHash() {
        return HASH;
    }
}
