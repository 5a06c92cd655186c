package cryptobench.tink;

import cryptobench.protocol.Job;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.List;

/** One key agreement, with keys that were parsed beforehand. */
final class CurveAgreement<K, P> extends TinkOperation {
    private final Curve<K, P> curve;
    private final K own;
    private final List<P> peers = new ArrayList<>();

    CurveAgreement(Job job, Curve<K, P> curve) throws GeneralSecurityException {
        super(job);
        this.curve = curve;
        own = curve.parsePrivate(job.bytes("private"));
        for (byte[] peer : job.slots("peer")) {
            peers.add(curve.parsePublic(peer));
        }
    }

    @Override
    public int run(int slot) throws GeneralSecurityException {
        return outputs.keep(slot, curve.agree(own, peers.get(slot)));
    }
}
