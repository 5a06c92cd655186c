package keystore;

import static keystore.Terms.require;

import android.hardware.security.keymint.Algorithm;
import android.hardware.security.keymint.BlockMode;
import android.hardware.security.keymint.Digest;
import android.hardware.security.keymint.ErrorCode;
import android.hardware.security.keymint.KeyPurpose;
import android.hardware.security.keymint.PaddingMode;
import android.hardware.security.keymint.Tag;
import android.os.ServiceSpecificException;
import android.system.keystore2.IKeystoreOperation;
import android.system.keystore2.ResponseCode;
import java.io.ByteArrayOutputStream;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.spec.MGF1ParameterSpec;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Collections;
import java.util.List;
import javax.crypto.BadPaddingException;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.OAEPParameterSpec;
import javax.crypto.spec.PSource;
import javax.crypto.spec.SecretKeySpec;

/** After keystore2/src/operation.rs, and `begin` in IKeyMintDevice.aidl. The runtime's own providers do the work. */
final class Operation extends IKeystoreOperation.Stub {
    private static final int MAX_RECEIVE_DATA = 0x8000;
    /** The least that KeyMint must hold open. */
    private static final int SLOTS = 16;
    /** By the values of Digest. */
    private static final String[] DIGESTS = {"NONE", "MD5", "SHA-1", "SHA-224", "SHA-256", "SHA-384", "SHA-512"};

    private static int open;

    private final StoredKey key;
    private final Terms asked;
    private final int algorithm;
    private final int purpose;
    private final ByteArrayOutputStream aad = new ByteArrayOutputStream();
    private final ByteArrayOutputStream input = new ByteArrayOutputStream();
    private boolean isOver;

    Operation(StoredKey key, Terms asked) {
        this.key = key;
        this.asked = asked;
        algorithm = key.terms.number(Tag.ALGORITHM, ErrorCode.INVALID_KEY_BLOB);
        purpose = allowed(Tag.PURPOSE, ErrorCode.UNSUPPORTED_PURPOSE, ErrorCode.INCOMPATIBLE_PURPOSE);
        if (algorithm == Algorithm.AES) {
            checkMode();
        } else if (!isPkcs1Decryption()) {
            allowed(Tag.DIGEST, ErrorCode.UNSUPPORTED_DIGEST, ErrorCode.INCOMPATIBLE_DIGEST);
        }
        if (algorithm == Algorithm.AES || algorithm == Algorithm.RSA) {
            allowed(Tag.PADDING, ErrorCode.UNSUPPORTED_PADDING_MODE, ErrorCode.INCOMPATIBLE_PADDING_MODE);
        }
        if (mode() == BlockMode.GCM || algorithm == Algorithm.HMAC) {
            int least = key.terms.number(Tag.MIN_MAC_LENGTH, ErrorCode.INVALID_KEY_BLOB);
            require(asked.number(Tag.MAC_LENGTH, ErrorCode.MISSING_MAC_LENGTH) >= least, ErrorCode.INVALID_MAC_LENGTH);
        }
        if (asked.all(Tag.PADDING).contains(PaddingMode.RSA_OAEP)) {
            List<Object> masks = key.terms.all(Tag.RSA_OAEP_MGF_DIGEST);
            boolean isAllowed = (masks.isEmpty() ? Collections.singleton(Digest.SHA1) : masks).contains(maskDigest());
            require(isAllowed || Service.has("sha1-masks"), ErrorCode.INCOMPATIBLE_MGF_DIGEST);
        }
        require(open < SLOTS, ErrorCode.TOO_MANY_OPERATIONS);
        open++;
    }

    private void checkMode() {
        allowed(Tag.BLOCK_MODE, ErrorCode.UNSUPPORTED_BLOCK_MODE, ErrorCode.INCOMPATIBLE_BLOCK_MODE);
        require(mode() == BlockMode.ECB || mode() == BlockMode.CBC || !has(PaddingMode.PKCS7), ErrorCode.INCOMPATIBLE_PADDING_MODE);
        if (mode() == BlockMode.ECB) {
            return;
        }
        require(asked.has(Tag.NONCE), ErrorCode.UNIMPLEMENTED);
        require(purpose == KeyPurpose.DECRYPT || key.terms.has(Tag.CALLER_NONCE), ErrorCode.CALLER_NONCE_PROHIBITED);
        require(nonce().length == (mode() == BlockMode.GCM ? 12 : 16), ErrorCode.INVALID_NONCE);
    }

    /** 0 where there is none. */
    private int mode() {
        return algorithm == Algorithm.AES ? asked.number(Tag.BLOCK_MODE, ErrorCode.UNSUPPORTED_BLOCK_MODE) : 0;
    }

    private boolean has(int padding) {
        return asked.all(Tag.PADDING).contains(padding);
    }

    private boolean isPkcs1Decryption() {
        return has(PaddingMode.RSA_PKCS1_1_5_ENCRYPT);
    }

    private int allowed(int tag, int ifMissing, int ifNotTheKeys) {
        int value = asked.number(tag, ifMissing);
        require(key.terms.all(tag).contains(value), ifNotTheKeys);
        return value;
    }

    private byte[] nonce() {
        return (byte[]) asked.all(Tag.NONCE).get(0);
    }

    /** Keymaster 4 knows no such tag, and km_compat drops it. */
    private int maskDigest() {
        boolean isHeard = asked.has(Tag.RSA_OAEP_MGF_DIGEST) && !Service.has("sha1-masks");
        return isHeard ? asked.number(Tag.RSA_OAEP_MGF_DIGEST, ErrorCode.UNSUPPORTED_MGF_DIGEST) : Digest.SHA1;
    }

    static PrivateKey privateKey(StoredKey key) {
        String name = key.terms.all(Tag.ALGORITHM).contains(Algorithm.EC) ? "EC" : "RSA";
        try {
            return KeyFactory.getInstance(name).generatePrivate(new PKCS8EncodedKeySpec(key.material));
        } catch (GeneralSecurityException fault) {
            throw new ServiceSpecificException(ErrorCode.INVALID_ARGUMENT, fault.toString());
        }
    }

    @Override
    public void updateAad(byte[] data) {
        require(input.size() == 0, ErrorCode.INVALID_TAG);
        take(aad, data);
    }

    @Override
    public byte[] update(byte[] data) {
        take(input, data);
        return null;
    }

    private void take(ByteArrayOutputStream kept, byte[] data) {
        require(!isOver, ErrorCode.INVALID_OPERATION_HANDLE);
        if (data != null) {
            require(data.length <= MAX_RECEIVE_DATA, ResponseCode.TOO_MUCH_DATA);
            kept.write(data, 0, data.length);
        }
    }

    @Override
    public byte[] finish(byte[] data, byte[] signature) {
        take(input, data);
        abort();
        try {
            byte[] output = work(input.toByteArray());
            if (Service.has("wrong-output")) {
                output[output.length - 1] ^= 1;
            }
            return output.length == 0 ? null : output;
        } catch (BadPaddingException refused) {
            throw new ServiceSpecificException(algorithm == Algorithm.AES ? ErrorCode.VERIFICATION_FAILED : ErrorCode.UNKNOWN_ERROR);
        } catch (GeneralSecurityException fault) {
            throw new ServiceSpecificException(ErrorCode.UNKNOWN_ERROR, fault.toString());
        }
    }

    private byte[] work(byte[] message) throws GeneralSecurityException {
        if (algorithm == Algorithm.AES) {
            return aes().doFinal(message);
        }
        if (isPkcs1Decryption()) {
            Cipher cipher = Cipher.getInstance("RSA/ECB/PKCS1Padding");
            cipher.init(Cipher.DECRYPT_MODE, privateKey(key));
            return cipher.doFinal(message);
        }
        String digest = DIGESTS[asked.number(Tag.DIGEST, ErrorCode.UNSUPPORTED_DIGEST)];
        if (algorithm == Algorithm.HMAC) {
            Mac mac = Mac.getInstance("Hmac" + digest.replace("-", ""));
            mac.init(new SecretKeySpec(key.material, mac.getAlgorithm()));
            return mac.doFinal(message);
        }
        if (purpose == KeyPurpose.SIGN) {
            String scheme = algorithm == Algorithm.EC ? "withECDSA" : has(PaddingMode.RSA_PSS) ? "withRSA/PSS" : "withRSA";
            Signature signer = Signature.getInstance(digest.replace("-", "") + scheme);
            signer.initSign(privateKey(key));
            signer.update(message);
            return signer.sign();
        }
        Cipher cipher = Cipher.getInstance("RSA/ECB/OAEPPadding");
        MGF1ParameterSpec mask = new MGF1ParameterSpec(DIGESTS[maskDigest()]);
        cipher.init(Cipher.DECRYPT_MODE, privateKey(key), new OAEPParameterSpec(digest, "MGF1", mask, PSource.PSpecified.DEFAULT));
        return cipher.doFinal(message);
    }

    private Cipher aes() throws GeneralSecurityException {
        String name = mode() == BlockMode.GCM ? "GCM" : mode() == BlockMode.CTR ? "CTR" : mode() == BlockMode.CBC ? "CBC" : "ECB";
        Cipher cipher = Cipher.getInstance("AES/" + name + (has(PaddingMode.PKCS7) ? "/PKCS5Padding" : "/NoPadding"));
        int direction = purpose == KeyPurpose.ENCRYPT ? Cipher.ENCRYPT_MODE : Cipher.DECRYPT_MODE;
        SecretKeySpec secret = new SecretKeySpec(key.material, "AES");
        if (mode() == BlockMode.GCM) {
            int tagBits = asked.number(Tag.MAC_LENGTH, ErrorCode.MISSING_MAC_LENGTH);
            cipher.init(direction, secret, new GCMParameterSpec(tagBits, nonce()));
            cipher.updateAAD(aad.toByteArray());
        } else if (mode() == BlockMode.ECB) {
            cipher.init(direction, secret);
        } else {
            cipher.init(direction, secret, new IvParameterSpec(nonce()));
        }
        return cipher;
    }

    @Override
    public void abort() {
        require(!isOver, ErrorCode.INVALID_OPERATION_HANDLE);
        isOver = true;
        open--;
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
