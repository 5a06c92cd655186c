package cryptobench.tink;

import cryptobench.publickey.Group;
import cryptobench.tink.Curve.Pair;
import java.security.GeneralSecurityException;

/** One of Tink's curves in a handshake. */
final class CurveGroup<K, P> implements Group {
    private final Curve<K, P> curve;

    CurveGroup(Curve<K, P> curve) {
        this.curve = curve;
    }

    @Override
    public String provider() {
        return TinkOperations.PROVIDER;
    }

    @Override
    public void offer(Exchange exchange) throws GeneralSecurityException {
        Pair<K, P> pair = curve.generate();
        exchange.clientKey = pair.privateKey;
        exchange.clientShare = curve.rawPublic(pair.publicKey);
    }

    @Override
    public void answer(Exchange exchange) throws GeneralSecurityException {
        Pair<K, P> pair = curve.generate();
        exchange.serverShare = curve.rawPublic(pair.publicKey);
        exchange.serverSecret = curve.agree(pair.privateKey, curve.parsePublic(exchange.clientShare));
    }

    @Override
    public void finish(Exchange exchange) throws GeneralSecurityException {
        exchange.clientSecret = curve.agree(clientKey(exchange), curve.parsePublic(exchange.serverShare));
    }

    @Override
    public byte[] rawPrivateKey(Exchange exchange) {
        return curve.rawPrivate(clientKey(exchange));
    }

    @SuppressWarnings("unchecked") // Only offer sets it.
    private K clientKey(Exchange exchange) {
        return (K) exchange.clientKey;
    }
}
