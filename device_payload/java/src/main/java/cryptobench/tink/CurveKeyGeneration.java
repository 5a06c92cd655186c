package cryptobench.tink;

import cryptobench.operation.Operation;
import cryptobench.protocol.Job;
import cryptobench.protocol.Proofs;
import cryptobench.tink.Curve.Pair;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Makes a key pair for an agreement. Encoding it is not timed. */
final class CurveKeyGeneration<K, P> implements Operation {
    private final Curve<K, P> curve;
    private final List<Pair<K, P>> pairs;

    CurveKeyGeneration(Job job, Curve<K, P> curve) {
        this.curve = curve;
        pairs = new ArrayList<>(Collections.nCopies(job.pool(), null));
    }

    @Override
    public String provider() {
        return TinkOperations.PROVIDER;
    }

    @Override
    public int run(int slot) throws GeneralSecurityException {
        pairs.set(slot, curve.generate());
        return 0;
    }

    @Override
    public void wipe() {
        Collections.fill(pairs, null);
    }

    @Override
    public void prove(Proofs proofs, int[] slots) throws GeneralSecurityException {
        for (int slot : slots) {
            proofs.send(slot, "private", curve.rawPrivate(pairs.get(slot).privateKey));
            proofs.send(slot, "public", curve.rawPublic(pairs.get(slot).publicKey));
        }
    }
}
