package cryptobench.tink;

import com.google.crypto.tink.subtle.EllipticCurves;
import com.google.crypto.tink.subtle.EllipticCurves.CurveType;
import com.google.crypto.tink.subtle.EllipticCurves.PointFormatType;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.interfaces.ECPrivateKey;
import java.security.interfaces.ECPublicKey;
import java.security.spec.ECPoint;

/** ECDH through {@code EllipticCurves}, which adds its own checks of each point to the platform's work. */
final class NistCurve implements Curve<ECPrivateKey, ECPublicKey> {
    private final CurveType type;
    private final int scalarBytes;

    NistCurve(int keyBits) {
        type = CurveType.valueOf("NIST_P" + keyBits);
        scalarBytes = (keyBits + 7) / 8;
    }

    @Override
    public Pair<ECPrivateKey, ECPublicKey> generate() throws GeneralSecurityException {
        KeyPair pair = EllipticCurves.generateKeyPair(type);
        return new Pair<>((ECPrivateKey) pair.getPrivate(), (ECPublicKey) pair.getPublic());
    }

    @Override
    public byte[] agree(ECPrivateKey own, ECPublicKey peer) throws GeneralSecurityException {
        return EllipticCurves.computeSharedSecret(own, peer);
    }

    @Override
    public ECPrivateKey parsePrivate(byte[] raw) throws GeneralSecurityException {
        return EllipticCurves.getEcPrivateKey(type, raw);
    }

    @Override
    public ECPublicKey parsePublic(byte[] raw) throws GeneralSecurityException {
        return EllipticCurves.getEcPublicKey(type, PointFormatType.UNCOMPRESSED, raw);
    }

    @Override
    public byte[] rawPrivate(ECPrivateKey key) {
        return encode(key.getS());
    }

    @Override
    public byte[] rawPublic(ECPublicKey key) throws GeneralSecurityException {
        return encode(key.getW());
    }

    ECPoint point(byte[] raw) throws GeneralSecurityException {
        return EllipticCurves.pointDecode(type, PointFormatType.UNCOMPRESSED, raw);
    }

    byte[] encode(ECPoint point) throws GeneralSecurityException {
        return EllipticCurves.pointEncode(type, PointFormatType.UNCOMPRESSED, point);
    }

    byte[] encode(BigInteger scalar) {
        byte[] signed = scalar.toByteArray();
        byte[] raw = new byte[scalarBytes];
        int count = Math.min(signed.length, raw.length);
        System.arraycopy(signed, signed.length - count, raw, raw.length - count, count);
        return raw;
    }
}
