package cryptobench.publickey;

import cryptobench.library.Library;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.interfaces.ECPrivateKey;
import java.security.spec.ECGenParameterSpec;
import javax.crypto.KeyAgreement;

/** X25519 or a NIST curve in a handshake, through JCA. */
final class JcaCurve implements Group {
    private final int nistBits;
    private final KeyPairGenerator generator;
    private final KeyAgreement agreement;
    private final Shares shares;

    /** {@code nistBits} is 0 for X25519. */
    JcaCurve(String algorithm, int nistBits, Library library) throws GeneralSecurityException {
        this.nistBits = nistBits;
        generator = library.keyPairGenerator(Keys.algorithm(algorithm, library, "KeyPairGenerator"));
        if (nistBits != 0) {
            generator.initialize(new ECGenParameterSpec("secp" + nistBits + "r1"));
        }
        agreement = library.keyAgreement(nistBits != 0 ? "ECDH" : Keys.algorithm(algorithm, library, "KeyAgreement"));
        KeyPair example = generator.generateKeyPair();
        shares = new Shares(library.keyFactory(Keys.algorithm(algorithm, library, "KeyFactory")), example.getPublic());
        agreement.init(example.getPrivate());
    }

    @Override
    public String provider() {
        return agreement.getProvider().getName();
    }

    @Override
    public void offer(Exchange exchange) {
        KeyPair pair = generator.generateKeyPair();
        exchange.clientKey = pair.getPrivate();
        exchange.clientShare = shares.encode(pair.getPublic());
    }

    @Override
    public void answer(Exchange exchange) throws GeneralSecurityException {
        KeyPair pair = generator.generateKeyPair();
        exchange.serverShare = shares.encode(pair.getPublic());
        exchange.serverSecret = agree(pair.getPrivate(), exchange.clientShare);
    }

    @Override
    public void finish(Exchange exchange) throws GeneralSecurityException {
        exchange.clientSecret = agree((PrivateKey) exchange.clientKey, exchange.serverShare);
    }

    private byte[] agree(PrivateKey own, byte[] peerShare) throws GeneralSecurityException {
        agreement.init(own);
        agreement.doPhase(shares.parse(peerShare), true);
        return agreement.generateSecret();
    }

    @Override
    public byte[] rawPrivateKey(Exchange exchange) {
        if (nistBits == 0) {
            return Der.privateKeyOf(((PrivateKey) exchange.clientKey).getEncoded()).content;
        }
        byte[] signed = ((ECPrivateKey) exchange.clientKey).getS().toByteArray();
        byte[] scalar = new byte[(nistBits + 7) / 8];
        int count = Math.min(signed.length, scalar.length);
        System.arraycopy(signed, signed.length - count, scalar, scalar.length - count, count);
        return scalar;
    }
}
