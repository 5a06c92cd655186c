package cryptobench.publickey;

import cryptobench.library.Library;
import cryptobench.protocol.UnsupportedException;
import java.lang.reflect.Method;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.PublicKey;
import javax.crypto.SecretKey;

/** ML-KEM-768 in a handshake, through {@code javax.crypto.KEM}, by reflection. */
final class JcaKemGroup implements Group {
    private static final String ALGORITHM = "ML-KEM-768";
    private static final int SEED_BYTES = 64;

    private final Object kem;
    private final KeyPairGenerator generator;
    private final Shares shares;
    private final Method newEncapsulator;
    private final Method newDecapsulator;
    private final Method encapsulate;
    private final Method decapsulate;
    private final Method getKey;
    private final Method getCiphertext;

    JcaKemGroup(Library library) throws Exception {
        kem = JcaKem.instance(ALGORITHM, library);
        generator = library.keyPairGenerator(ALGORITHM);
        KeyPair example = generator.generateKeyPair();
        shares = new Shares(library.keyFactory(ALGORITHM), example.getPublic());
        if (seed(example.getPrivate()).length != SEED_BYTES) {
            throw new UnsupportedException(provider() + " keeps no seed of an ML-KEM key, which the proof needs");
        }
        // With no provider named, a KEM chooses one only when it gets a key. A refusal belongs to the set-up.
        JcaKem.encapsulator(kem, example.getPublic());
        JcaKem.decapsulator(kem, example.getPrivate());
        newEncapsulator = kem.getClass().getMethod("newEncapsulator", PublicKey.class);
        newDecapsulator = kem.getClass().getMethod("newDecapsulator", PrivateKey.class);
        encapsulate = newEncapsulator.getReturnType().getMethod("encapsulate");
        decapsulate = newDecapsulator.getReturnType().getMethod("decapsulate", byte[].class);
        getKey = encapsulate.getReturnType().getMethod("key");
        getCiphertext = encapsulate.getReturnType().getMethod("encapsulation");
    }

    private static byte[] seed(PrivateKey key) {
        Der choice = Der.privateKeyOf(key.getEncoded());
        return choice.tag == Der.SEQUENCE ? choice.child(0).content : choice.content;
    }

    @Override
    public String provider() {
        return generator.getProvider().getName();
    }

    @Override
    public void offer(Exchange exchange) {
        KeyPair pair = generator.generateKeyPair();
        exchange.clientKey = pair.getPrivate();
        exchange.clientShare = shares.encode(pair.getPublic());
    }

    @Override
    public void answer(Exchange exchange) throws Exception {
        Object result = encapsulate.invoke(newEncapsulator.invoke(kem, shares.parse(exchange.clientShare)));
        exchange.serverShare = (byte[]) getCiphertext.invoke(result);
        exchange.serverSecret = ((SecretKey) getKey.invoke(result)).getEncoded();
    }

    @Override
    public void finish(Exchange exchange) throws ReflectiveOperationException {
        Object decapsulator = newDecapsulator.invoke(kem, exchange.clientKey);
        exchange.clientSecret = ((SecretKey) decapsulate.invoke(decapsulator, (Object) exchange.serverShare)).getEncoded();
    }

    @Override
    public byte[] rawPrivateKey(Exchange exchange) {
        return seed((PrivateKey) exchange.clientKey);
    }
}
