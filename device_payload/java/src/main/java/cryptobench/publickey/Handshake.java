package cryptobench.publickey;

import cryptobench.library.Library;
import cryptobench.operation.Operation;
import cryptobench.protocol.Job;
import cryptobench.protocol.Proof;
import cryptobench.protocol.Proofs;
import cryptobench.publickey.Group.Exchange;
import cryptobench.timing.Clock;
import java.util.Arrays;

/** One ephemeral exchange, with the clock on the client, the server or both. A hybrid has two groups. */
public final class Handshake implements Operation {
    private static final String[] PARTS = {
        "client_share", "server_share", "client_secret", "server_secret", "private"
    };

    private final Group[] groups;
    private final Clock clock;
    private final boolean clientTimed;
    private final boolean serverTimed;
    private final Exchange[][] exchanges;

    public Handshake(Job job, Clock clock, Group... groups) {
        this.groups = groups;
        this.clock = clock;
        clientTimed = !job.text("operation").equals("handshake_server");
        serverTimed = !job.text("operation").equals("handshake_client");
        exchanges = new Exchange[job.pool()][groups.length];
    }

    public static Handshake open(Job job, Library library, Clock clock) throws Exception {
        String algorithm = job.text("algorithm");
        if (algorithm.equals("X25519MLKEM768")) {
            return new Handshake(job, clock, kem(library), new JcaCurve("X25519", 0, library));
        }
        if (algorithm.equals("ML-KEM-768")) {
            return new Handshake(job, clock, kem(library));
        }
        return new Handshake(job, clock, new JcaCurve(algorithm, (int) job.number("key_bits", 0), library));
    }

    private static Group kem(Library library) throws Exception {
        return library.isBundledBouncyCastle() ? new BouncyCastleKemGroup() : new JcaKemGroup(library);
    }

    @Override
    public String provider() {
        String first = groups[0].provider();
        String last = groups[groups.length - 1].provider();
        return first.equals(last) ? first : first + " and " + last;
    }

    @Override
    public int run(int slot) throws Exception {
        Exchange[] own = exchanges[slot];
        pauseUnless(clientTimed);
        for (int group = 0; group < own.length; group++) {
            own[group] = new Exchange();
            groups[group].offer(own[group]);
        }
        resumeUnless(clientTimed);
        pauseUnless(serverTimed);
        for (int group = 0; group < own.length; group++) {
            groups[group].answer(own[group]);
        }
        resumeUnless(serverTimed);
        pauseUnless(clientTimed);
        for (int group = 0; group < own.length; group++) {
            groups[group].finish(own[group]);
            if (!Arrays.equals(own[group].clientSecret, own[group].serverSecret)) {
                throw new IllegalStateException("the client and the server did not agree");
            }
        }
        resumeUnless(clientTimed);
        return Proof.word(own[0].clientSecret, own[0].clientSecret.length);
    }

    private void pauseUnless(boolean timed) {
        if (!timed) {
            clock.pause();
        }
    }

    private void resumeUnless(boolean timed) {
        if (!timed) {
            clock.resume();
        }
    }

    @Override
    public void wipe() {
        for (Exchange[] own : exchanges) {
            Arrays.fill(own, null);
        }
    }

    @Override
    public void prove(Proofs proofs, int[] slots) throws Exception {
        for (int slot : slots) {
            for (int part = 0; part < PARTS.length; part++) {
                Proof joined = proofs.begin();
                for (int group = 0; group < groups.length; group++) {
                    byte[] bytes = parts(groups[group], exchanges[slot][group])[part];
                    joined.add(bytes, bytes.length);
                }
                proofs.send(slot, PARTS[part], joined);
            }
        }
    }

    private static byte[][] parts(Group group, Exchange each) throws Exception {
        return new byte[][] {
            each.clientShare, each.serverShare, each.clientSecret, each.serverSecret, group.rawPrivateKey(each)
        };
    }
}
