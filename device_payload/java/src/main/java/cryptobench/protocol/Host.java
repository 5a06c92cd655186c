package cryptobench.protocol;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.Semaphore;

/** What the host sends: the job, then a {@code go} for each handshake. */
public final class Host {
    private static final String GO = "go";

    private final BufferedReader lines;
    private final Semaphore goes = new Semaphore(0);

    public Host(InputStream input) {
        lines = new BufferedReader(new InputStreamReader(input, StandardCharsets.ISO_8859_1));
    }

    public Job readJob() throws IOException {
        Job job = new Job();
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            if (line.equals(GO)) {
                return job;
            }
            int equals = line.indexOf('=');
            if (equals > 0) {
                job.add(line.substring(0, equals), line.substring(equals + 1));
            }
        }
        throw new BadJobException("the input ended before the job's go");
    }

    /** Passes each {@code go} to {@link #awaitGo}, and returns when the host is gone. */
    public void listen() {
        try {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                if (line.equals(GO)) {
                    goes.release();
                }
            }
        } catch (IOException closed) {
            // A terminal that has hung up fails the read instead of ending it.
        }
    }

    public void awaitGo() throws InterruptedException {
        goes.acquire();
    }
}
