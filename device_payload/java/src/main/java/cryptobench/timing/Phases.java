package cryptobench.timing;

import cryptobench.protocol.Event;
import cryptobench.protocol.Events;
import cryptobench.protocol.Host;
import cryptobench.protocol.Job;
import cryptobench.system.Heartbeat;
import cryptobench.system.JitProgress;
import cryptobench.system.Placement;
import java.io.IOException;
import java.util.concurrent.TimeUnit;

/** First operation, warm-up, idle and measuring, as the job's timing fields ask. */
public final class Phases {
    /** Asking the kernel where the thread runs allocates and empties caches, so short samples share one answer. */
    private static final long PLACE_EVERY_NS = 15_000_000;
    private static final long WORTH_A_MOVE_NS = 100_000_000;

    private final Job job;
    private final Loop loop;
    private final Events events;
    private final Host host;
    private final Placement placement;
    private final Heartbeat heartbeat;
    private long unplacedNs;

    public Phases(Job job, Loop loop, Events events, Host host, Placement placement, Heartbeat heartbeat) {
        this.job = job;
        this.loop = loop;
        this.events = events;
        this.host = host;
        this.placement = placement;
        this.heartbeat = heartbeat;
    }

    /** A process that is warm has served another cell of this code path. */
    public void run(boolean isWarm) throws Exception {
        long longNs = job.number("long_ns", 0);
        Sample first = loop.sample(0, 0);
        boolean isLong = longNs > 0 && first.wallNs >= longNs;
        report(first, "first", isLong);
        if (isLong) {
            return;
        }
        if (job.takesTurns()) {
            waitForHost(new Event("waiting"));
        }
        // Rivals warm up side by side, on whichever cores are free. A short warm-up is not worth the move.
        boolean moves = job.takesTurns() && (!isWarm || first.wallNs >= WORTH_A_MOVE_NS);
        if (moves) {
            placement.release();
        }
        warmUp(job.number("warmup_min_ns", 0), job.number("warmup_max_ns", 0), isWarm);
        if (moves) {
            placement.makeRoom();
            placement.takeCore();
        }
        idle(job.number("idle_ns", 0));
        loop.wipe();
        Turns turns = job.takesTurns() ? openTurns() : null;
        if (turns != null) {
            measureInTurns(turns);
            return;
        }
        if (job.takesTurns()) {
            waitForHost(new Event("waiting"));
            placement.keepCore();
        }
        measureAlone();
    }

    private void warmUp(long minNs, long maxNs, boolean isWarm) throws Exception {
        if (maxNs == 0) {
            return;
        }
        // Or the first collection, of all that start-up left behind, may fall in a measured sample.
        System.gc();
        placement.keepCore();
        long sampleNs = minNs / 10;
        long batchNs = Math.min(job.number("batch_ns", 0), sampleNs);
        Settling settling = new Settling();
        JitProgress jit = new JitProgress(job.number("jit_threshold", 0));
        long startNs = System.nanoTime();
        long elapsedNs;
        long workedNs = 0;
        boolean jitDone;
        boolean settled;
        do {
            Sample sample = loop.sample(sampleNs, batchNs);
            report(sample, "warmup", false);
            settling.add(sample.nsPerOp());
            elapsedNs = System.nanoTime() - startNs;
            workedNs += sample.workedNs();
            jitDone = isWarm || jit.isDone(loop.opsDone(), elapsedNs, sample.nsPerOp());
            settled = jitDone && workedNs >= minNs && settling.isSteady();
            // A warm-up of a fixed length, as a quick run's is, waits for nothing.
        } while (!settled && (elapsedNs < maxNs || (!jitDone && maxNs > minNs && jit.isWorthWaitingFor(elapsedNs))));
        jitDone |= jit.isOnlyAHint();
        events.add(new Event("warm").with("settled", settled ? 1 : 0).with("jit_done", jitDone ? 1 : 0));
    }

    private void idle(long idleNs) throws InterruptedException {
        if (idleNs == 0) {
            return;
        }
        long startNs = System.nanoTime();
        heartbeat.setResting(true);
        // Thread.sleep rounds to milliseconds, and can round down.
        for (long leftNs = idleNs; leftNs > 0; leftNs = idleNs - (System.nanoTime() - startNs)) {
            TimeUnit.NANOSECONDS.sleep(leftNs);
        }
        events.add(new Event("idle").with("start_ns", startNs).with("wall_ns", System.nanoTime() - startNs));
        heartbeat.setResting(false);
        placement.keepCore();
    }

    private void measureAlone() throws Exception {
        long sampleNs = job.number("sample_ns", 0);
        long batchNs = job.number("batch_ns", 0);
        long maxNs = job.number("measure_max_ns", 0);
        long batchOps = job.number("batch_ops", 0);
        if (batchOps > 0) {
            loop.setBatchOps(batchOps);
            batchNs = 0;
        }
        shakeHands();
        long samplesLeft = job.number("samples", 1);
        long measuredNs = 0;
        boolean isLast;
        do {
            Sample sample = loop.sample(sampleNs, batchNs);
            samplesLeft--;
            measuredNs += sample.wallNs;
            isLast = samplesLeft <= 0 || (maxNs > 0 && measuredNs >= maxNs);
            report(sample, "measure", isLast);
        } while (!isLast);
        shakeHands();
    }

    /** Null if the system allows no socket. */
    private static Turns openTurns() {
        try {
            return new Turns();
        } catch (IOException | SecurityException refused) {
            return null;
        }
    }

    private void measureInTurns(Turns turns) throws Exception {
        Job plan = waitForHost(new Event("waiting").with("port", turns.port()));
        int count = turns.follow(plan);
        long turnNs = plan.number("turn_ns", 0);
        long batchNs = job.number("batch_ns", 0);
        boolean starts = plan.number("starts", 0) != 0;
        boolean leadIn = plan.number("lead_in", 0) != 0;

        for (int turn = 0; turn < count; turn++) {
            if (turn == 0 && starts) {
                placement.keepCore();
                placement.rampUp();
            } else {
                awaitTurn(turns);
            }
            // Short turns keep the core up, and the thread never sleeps for long.
            if (turn == 0 || !leadIn) {
                placement.keepCore();
            }
            // The rivals have had the caches meanwhile.
            Sample lead = leadIn ? loop.sample(0, batchNs) : null;
            Sample sample = loop.sample(turnNs, batchNs);
            if (lead != null) {
                events.add(lead.toEvent("lead"));
            }
            // Nothing is sent before the last turn, so that the host sleeps too.
            note(sample, "measure", turn == count - 1);
            turns.pass(turn);
        }
        // A last, empty turn: proving must wait until every rival has finished.
        awaitTurn(turns);
        turns.pass(count);
    }

    private void awaitTurn(Turns turns) throws IOException {
        heartbeat.setResting(true);
        turns.await();
        heartbeat.setResting(false);
    }

    private void shakeHands() throws InterruptedException {
        if (job.number("handshake", 0) != 0) {
            waitForHost(new Event("waiting"));
            placement.keepCore();
        }
    }

    private Job waitForHost(Event waiting) throws InterruptedException {
        events.send(waiting);
        heartbeat.setResting(true);
        Job answer = host.awaitGo();
        heartbeat.setResting(false);
        return answer;
    }

    private void report(Sample sample, String phase, boolean isLast) {
        note(sample, phase, isLast);
        events.flushIfDue();
    }

    private void note(Sample sample, String phase, boolean isLast) {
        Event event = sample.toEvent(phase);
        unplacedNs += sample.wallNs;
        if (isLast || unplacedNs >= PLACE_EVERY_NS) {
            unplacedNs = 0;
            placement.describe(event);
        }
        events.add(event);
    }
}
