package cryptobench.timing;

import cryptobench.protocol.Event;
import cryptobench.protocol.Events;
import cryptobench.protocol.Host;
import cryptobench.protocol.Job;
import java.util.concurrent.TimeUnit;

/** First operation, warm-up, idle and measuring, as the job's timing fields ask. */
public final class Phases {
    private final Job job;
    private final Loop loop;
    private final Events events;
    private final Host host;

    public Phases(Job job, Loop loop, Events events, Host host) {
        this.job = job;
        this.loop = loop;
        this.events = events;
        this.host = host;
    }

    public void run() throws Exception {
        long longNs = job.number("long_ns", 0);
        Sample first = sample("first", 0, 0);
        if (longNs > 0 && first.wallNs >= longNs) {
            return;
        }
        warmUp(job.number("warmup_min_ns", 0), job.number("warmup_max_ns", 0));
        idle(job.number("idle_ns", 0));
        measure();
    }

    private void warmUp(long minNs, long maxNs) throws Exception {
        if (maxNs == 0) {
            return;
        }
        // Or the first collection, of all that start-up left behind, may fall in a measured sample.
        System.gc();
        long sampleNs = minNs / 10;
        long batchNs = Math.min(job.number("batch_ns", 0), sampleNs);
        Settling settling = new Settling();
        long startNs = System.nanoTime();
        long elapsedNs;
        boolean settled;
        do {
            settling.add(sample("warmup", sampleNs, batchNs).nsPerOp());
            elapsedNs = System.nanoTime() - startNs;
            settled = elapsedNs >= minNs && settling.isSteady();
        } while (!settled && elapsedNs < maxNs);
        events.add(new Event("warm").with("settled", settled ? 1 : 0));
    }

    private void idle(long idleNs) throws InterruptedException {
        if (idleNs == 0) {
            return;
        }
        long startNs = System.nanoTime();
        // Thread.sleep rounds to milliseconds, and can round down.
        for (long leftNs = idleNs; leftNs > 0; leftNs = idleNs - (System.nanoTime() - startNs)) {
            TimeUnit.NANOSECONDS.sleep(leftNs);
        }
        events.add(new Event("idle").with("start_ns", startNs).with("wall_ns", System.nanoTime() - startNs));
    }

    private void measure() throws Exception {
        long sampleNs = job.number("sample_ns", 0);
        long batchNs = job.number("batch_ns", 0);
        long maxNs = job.number("measure_max_ns", 0);
        long batchOps = job.number("batch_ops", 0);
        if (batchOps > 0) {
            loop.setBatchOps(batchOps);
            batchNs = 0;
        }
        loop.wipe();
        shakeHands();
        long measuredNs = 0;
        for (long left = Math.max(job.number("samples", 1), 1); left > 0; left--) {
            measuredNs += sample("measure", sampleNs, batchNs).wallNs;
            if (maxNs > 0 && measuredNs >= maxNs) {
                break;
            }
        }
        shakeHands();
    }

    private void shakeHands() throws InterruptedException {
        if (job.number("handshake", 0) != 0) {
            events.send(new Event("waiting"));
            host.awaitGo();
        }
    }

    private Sample sample(String phase, long sampleNs, long batchNs) throws Exception {
        Sample sample = loop.sample(sampleNs, batchNs);
        events.add(sample.toEvent(phase));
        events.flushIfDue();
        return sample;
    }
}
