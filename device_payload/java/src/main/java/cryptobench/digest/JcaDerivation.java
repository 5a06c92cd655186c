package cryptobench.digest;

import cryptobench.operation.BufferedOperation;
import cryptobench.operation.Outputs;
import java.security.GeneralSecurityException;
import java.security.spec.KeySpec;
import javax.crypto.SecretKeyFactory;

/** Derives a key from a password through JCA. */
final class JcaDerivation extends BufferedOperation {
    private final SecretKeyFactory factory;
    private final KeySpec[] specs;

    JcaDerivation(SecretKeyFactory factory, KeySpec[] specs) {
        this.factory = factory;
        this.specs = specs;
        outputs = new Outputs(specs.length);
    }

    @Override
    public String provider() {
        return factory.getProvider().getName();
    }

    @Override
    public int run(int slot) throws GeneralSecurityException {
        return outputs.keep(slot, factory.generateSecret(specs[slot]).getEncoded());
    }
}
