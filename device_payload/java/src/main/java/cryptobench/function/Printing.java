package cryptobench.function;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;

/** Takes what the user's code prints, which must not mingle with the events. */
final class Printing extends OutputStream implements Runnable {
    private static final int KEPT_BYTES = 300;

    private final PrintStream toHost = System.err;
    private final ByteArrayOutputStream words = new ByteArrayOutputStream();
    private volatile boolean hasPrinted;

    Printing() {
        PrintStream caught = new PrintStream(this, true);
        System.setOut(caught);
        System.setErr(caught);
        Runtime.getRuntime().addShutdownHook(new Thread(this));
    }

    @Override
    public void write(int value) {
        hasPrinted = true;
        if (words.size() < KEPT_BYTES) {
            words.write(value);
        }
    }

    boolean hasPrinted() {
        return hasPrinted;
    }

    /** What has been printed since the last call, on one line. */
    String take() {
        String text = words.toString().trim().replaceAll("\\s+", " ");
        words.reset();
        hasPrinted = false;
        return text;
    }

    /** At the exit. If that was the user's doing, these are its last words. */
    @Override
    public void run() {
        if (hasPrinted) {
            toHost.println("it printed: " + take());
        }
    }
}
