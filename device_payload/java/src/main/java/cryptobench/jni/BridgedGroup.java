package cryptobench.jni;

import cryptobench.protocol.Job;
import cryptobench.publickey.Group;

/** A native library's curve or KEM. Private keys stay in the library, and shares and secrets cross as bytes. */
final class BridgedGroup implements Group {
    private static final int KEM_SECRET_BYTES = 32;

    private final String provider;
    private final int group;
    private final boolean isKem;
    private int nextKey;

    BridgedGroup(Job job, int group, String algorithm) {
        this.group = group;
        provider = job.text("library");
        isKem = algorithm.startsWith("ML-KEM");
        Bridge.open(job, group, algorithm, Bridge.KEYGEN);
    }

    @Override
    public String provider() {
        return provider;
    }

    @Override
    public void offer(Exchange exchange) {
        exchange.clientKey = nextKey;
        exchange.clientShare = Bridge.generate(group, nextKey);
        nextKey = (nextKey + 1) % Bridge.CLIENT_KEYS;
    }

    @Override
    public void answer(Exchange exchange) {
        if (isKem) {
            exchange.serverSecret = new byte[KEM_SECRET_BYTES];
            exchange.serverShare = Bridge.encapsulate(group, exchange.clientShare, exchange.serverSecret);
        } else {
            exchange.serverShare = Bridge.generate(group, Bridge.CLIENT_KEYS);
            exchange.serverSecret = Bridge.derive(group, Bridge.CLIENT_KEYS, exchange.clientShare);
        }
    }

    @Override
    public void finish(Exchange exchange) {
        exchange.clientSecret = Bridge.derive(group, (Integer) exchange.clientKey, exchange.serverShare);
    }

    @Override
    public byte[] rawPrivateKey(Exchange exchange) {
        return Bridge.exportPrivate(group, (Integer) exchange.clientKey);
    }
}
