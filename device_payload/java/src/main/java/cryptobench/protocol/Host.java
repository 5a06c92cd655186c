package cryptobench.protocol;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** What the host sends: the job, then a {@code go} for each {@code waiting}, with any plan of turns before it. */
public final class Host {
    private static final String GO = "go";

    private final BufferedReader lines;
    private final BlockingQueue<Job> answers = new LinkedBlockingQueue<>();

    public Host(InputStream input) {
        lines = new BufferedReader(new InputStreamReader(input, StandardCharsets.ISO_8859_1));
    }

    public Job readJob() throws IOException {
        Job job = readUpToGo();
        if (job == null) {
            throw new BadJobException("the input ended before the job's go");
        }
        return job;
    }

    /** Passes each answer to {@link #awaitGo}, and returns when the host is gone. */
    public void listen() {
        try {
            for (Job answer = readUpToGo(); answer != null; answer = readUpToGo()) {
                answers.add(answer);
            }
        } catch (IOException closed) {
            // A terminal that has hung up fails the read instead of ending it.
        }
    }

    /** Gives the fields that came before the {@code go}. */
    public Job awaitGo() throws InterruptedException {
        Job answer = answers.take();
        answer.refuseAllButAPlan();
        return answer;
    }

    /** For a payload that stays. Call it only once {@link #listen} runs. */
    public Job awaitJob() throws InterruptedException {
        return answers.take();
    }

    /** Null at the end of the input. */
    private Job readUpToGo() throws IOException {
        Job fields = new Job();
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            if (line.equals(GO)) {
                return fields;
            }
            int equals = line.indexOf('=');
            fields.add(equals < 0 ? line : line.substring(0, equals), line.substring(equals + 1));
        }
        return null;
    }
}
