package cryptobench;

import cryptobench.jni.BridgedOperations;
import cryptobench.keystore.KeystoreOperations;
import cryptobench.keystore.Sweep;
import cryptobench.library.Libraries;
import cryptobench.library.Library;
import cryptobench.operation.Operation;
import cryptobench.protocol.BadJobException;
import cryptobench.protocol.Causes;
import cryptobench.protocol.Event;
import cryptobench.protocol.Events;
import cryptobench.protocol.Host;
import cryptobench.protocol.Job;
import cryptobench.protocol.Proofs;
import cryptobench.protocol.UnsupportedException;
import cryptobench.system.Heartbeat;
import cryptobench.system.Placement;
import cryptobench.system.Proc;
import cryptobench.system.Sampler;
import cryptobench.system.Scratch;
import cryptobench.system.SleepDetector;
import cryptobench.system.Vm;
import cryptobench.system.Watchdog;
import cryptobench.timing.Clock;
import cryptobench.timing.Loading;
import cryptobench.timing.Loop;
import cryptobench.timing.Phases;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.util.Collections;
import java.util.List;

/** Measures one cell. docs/contributing/protocol.md says what comes in and what goes out. */
public final class Main {
    private static final int PROTOCOL = 2;

    private final Vm vm = Vm.current();
    private final Events events = new Events(new FileOutputStream(FileDescriptor.out));
    private final Host host = new Host(vm.standardInput());

    private Library library;
    private Placement placement;

    private Main() {}

    public static void main(String[] args) {
        Main main = new Main();
        Event last;
        int status = 0;
        try {
            last = main.serve();
        } catch (UnsupportedException lack) {
            last = lack.toEvent();
        } catch (OutOfMemoryError full) {
            last = UnsupportedException.tooLarge("the cell does not fit " + Vm.heap()).toEvent();
        } catch (Throwable fault) {
            last = new Event("error").with("reason", Causes.describe(fault));
            status = 1;
        }
        Scratch.removeAll();
        main.events.end(last);
        main.vm.exit(status);
    }

    /** Serves one job, or with {@code stays} one after another. Gives the last event. */
    private Event serve() throws Exception {
        Job job = host.readJob();
        Watchdog watchdog = Watchdog.start(vm, host, events);
        Heartbeat heartbeat = Heartbeat.start(vm, events, job.number("beat_ns", 0));
        while (true) {
            SleepDetector sleep = new SleepDetector();
            watchdog.allow(job.number("deadline_ns", 0));
            greet(job);
            if (job.has("operation")) {
                measure(job, heartbeat);
            } else if (job.has("sweep")) {
                Sweep.run(job);
            }
            Event done = new Event("done")
                    .withKnown("peak_rss_bytes", Proc.peakRssBytes())
                    .withKnown("slept_ns", sleep.sleptNs());
            if (job.number("stays", 0) == 0) {
                return done;
            }
            Scratch.removeFiles();
            watchdog.allow(0);
            events.send(done);
            job = host.awaitJob();
        }
    }

    /** Sends {@code hello}, whatever is wrong with the job. */
    private void greet(Job job) throws UnsupportedException {
        Event hello = new Event("hello")
                .with("protocol", PROTOCOL)
                .withKnown("pid", vm.processId())
                .with("heap_bytes", Runtime.getRuntime().maxMemory())
                .with("runtime", vm.describe());
        try {
            String asked = job.text("protocol", "none");
            if (!asked.equals(String.valueOf(PROTOCOL))) {
                throw new BadJobException(
                        "the host speaks protocol " + asked + ", and this payload protocol " + PROTOCOL);
            }
            job.refuseUnknownFields();
            if (library == null) {
                long startNs = System.nanoTime();
                library = Libraries.open(job.text("library", "platform"), vm.isAndroid());
                Loading.add(startNs);
            }
            hello.with("version", library.version());
        } finally {
            events.send(hello);
        }
    }

    private void measure(Job job, Heartbeat heartbeat) throws Exception {
        if (!job.text("accel", "on").equals("on")) {
            throw new UnsupportedException("a Java library cannot switch acceleration off");
        }
        if (job.text("simd", "on").equals("off") && !library.isBundledBouncyCastle()) {
            throw new UnsupportedException("this library cannot be held to its portable code");
        }
        Clock clock = new Clock(vm);
        boolean inKeystore = KeystoreOperations.serves(library.name());
        long startNs = System.nanoTime();
        Operation operation =
                inKeystore ? KeystoreOperations.prepare(job, clock) : Operations.prepare(job, library, clock);
        Loading.add(startNs);
        // An app has its framework running and its key stored already. The first operation finds the key.
        long loadNs = inKeystore ? 0 : Loading.take();
        boolean watches = !job.takesTurns() || awaitFirstCall(heartbeat);
        List<String> watched = watches ? job.texts("watch") : Collections.<String>emptyList();
        boolean isWarm = placement != null;
        if (!isWarm) {
            placement = new Placement(vm, job);
        }
        // In this order the sampler, the JIT and the collector all stay off the measuring core.
        boolean needsRoom = !isWarm || !watched.isEmpty();
        if (needsRoom) {
            placement.makeRoom();
        }
        Sampler sampler = Sampler.start(watched, job.number("watch_ns", 0), events);
        if (needsRoom) {
            placement.takeCore();
        } else {
            placement.keepCore();
        }
        placement.rampUp();

        String provider = operation.provider();
        events.send(placement.describePinning(new Event("ready"))
                .with("provider", provider)
                .with("accel", "on")
                .with("load_ns", loadNs)
                .with("allocation_step_bytes", vm.allocationStepBytes())
                .with("path", provider.equals("BC") ? "Java, no crypto instructions" : BridgedOperations.path())
                .with("counters_reason", job.has("counters") ? "Java cannot open perf counters" : null));

        Loop loop = new Loop(operation, job.pool(), clock);
        new Phases(job, loop, events, host, placement, heartbeat).run(isWarm);
        sampler.stop();
        operation.prove(new Proofs(events, job.tailBytes()), loop.slotsUsed());
    }

    /** Rivals start side by side, and make their first calls one by one. Says whether this one watches the sensors. */
    private boolean awaitFirstCall(Heartbeat heartbeat) throws InterruptedException {
        events.send(new Event("waiting"));
        heartbeat.setResting(true);
        Job answer = host.awaitGo();
        heartbeat.setResting(false);
        return answer.number("watches", 0) != 0;
    }
}
