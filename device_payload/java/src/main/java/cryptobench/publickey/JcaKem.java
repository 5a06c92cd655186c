package cryptobench.publickey;

import cryptobench.library.Library;
import cryptobench.operation.Outputs;
import cryptobench.protocol.Job;
import cryptobench.protocol.UnsupportedException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.security.PrivateKey;
import java.security.Provider;
import java.security.PublicKey;
import javax.crypto.SecretKey;

/** ML-KEM through {@code javax.crypto.KEM}, by reflection, since only new runtimes have that class. */
final class JcaKem extends Kem {
    private static final String KEM = "javax.crypto.KEM";

    /** An encapsulator or a decapsulator. */
    private final Object worker;
    private final Method work;
    private final Method getKey;
    private final Method getCiphertext;
    private final String provider;

    JcaKem(Job job, Library library, boolean encapsulate) throws Exception {
        Object kem = instance(job.text("algorithm"), library);
        Keys keys = new Keys(job, library);
        worker = encapsulate ? encapsulator(kem, keys.publicKey()) : decapsulator(kem, keys.privateKey());
        work = encapsulate
                ? worker.getClass().getMethod("encapsulate")
                : worker.getClass().getMethod("decapsulate", byte[].class);
        Class<?> encapsulated = Class.forName(KEM + "$Encapsulated");
        getKey = encapsulated.getMethod("key");
        getCiphertext = encapsulated.getMethod("encapsulation");
        provider = (String) worker.getClass().getMethod("providerName").invoke(worker);
    }

    /** A {@code KEM}. */
    static Object instance(String algorithm, Library library) throws Exception {
        if (library.provider() == null) {
            return call(api().getMethod("getInstance", String.class), null, algorithm);
        }
        return call(api().getMethod("getInstance", String.class, Provider.class), null, algorithm, library.provider());
    }

    static Object encapsulator(Object kem, PublicKey key) throws Exception {
        return call(api().getMethod("newEncapsulator", PublicKey.class), kem, key);
    }

    static Object decapsulator(Object kem, PrivateKey key) throws Exception {
        return call(api().getMethod("newDecapsulator", PrivateKey.class), kem, key);
    }

    /** Throws what the method threw, so that a refusal is known as one. */
    private static Object call(Method method, Object target, Object... arguments) throws Exception {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException wrapped) {
            throw wrapped.getCause() instanceof Exception ? (Exception) wrapped.getCause() : wrapped;
        }
    }

    private static Class<?> api() throws UnsupportedException {
        try {
            return Class.forName(KEM);
        } catch (ClassNotFoundException absent) {
            throw new UnsupportedException("this runtime has no " + KEM);
        }
    }

    @Override
    String provider() {
        return provider;
    }

    @Override
    int encapsulate(int slot, Outputs secrets, Outputs ciphertexts) throws ReflectiveOperationException {
        Object result = work.invoke(worker);
        ciphertexts.keep(slot, (byte[]) getCiphertext.invoke(result));
        return secrets.keep(slot, ((SecretKey) getKey.invoke(result)).getEncoded());
    }

    @Override
    byte[] decapsulate(byte[] ciphertext) throws ReflectiveOperationException {
        return ((SecretKey) work.invoke(worker, (Object) ciphertext)).getEncoded();
    }
}
