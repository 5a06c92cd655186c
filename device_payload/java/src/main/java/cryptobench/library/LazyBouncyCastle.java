package cryptobench.library;

import java.security.Provider;
import java.security.Security;
import org.bouncycastle.jce.provider.BouncyCastleProvider;

/**
 * Holds Bouncy Castle's place among the providers, and puts it there when JCA first looks that far. A cell
 * that Conscrypt serves is spared the loading of its many classes.
 */
final class LazyBouncyCastle extends Provider {
    private static final long serialVersionUID = 1;

    private Provider real;
    private boolean loading;

    LazyBouncyCastle() {
        super("BC", 0, "not loaded yet");
    }

    @Override
    public synchronized Service getService(String type, String algorithm) {
        // Loading it asks JCA for services too.
        if (real == null && !loading) {
            loading = true;
            real = new BouncyCastleProvider();
            int position = 1;
            while (Security.getProviders()[position - 1] != this) {
                position++;
            }
            Security.removeProvider(getName());
            Security.insertProviderAt(real, position);
        }
        return real == null ? null : real.getService(type, algorithm);
    }
}
