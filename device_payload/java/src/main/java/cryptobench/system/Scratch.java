package cryptobench.system;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/** The files that this process makes. They are removed however it ends, short of being killed. */
public final class Scratch {
    private static final List<File> FILES = new ArrayList<>();
    private static final List<Runnable> REMOVALS = new ArrayList<>();
    private static final String PREFIX = "java-" + Long.toHexString(System.nanoTime()) + "-";
    private static boolean removed;

    private Scratch() {}

    public static synchronized File name(String folder, String name) {
        File file = new File(folder, PREFIX + name);
        FILES.add(file);
        return file;
    }

    /** Refuses once the watchdog has cleaned up, since the measuring thread runs on until the exit. */
    public static synchronized OutputStream create(File file) throws IOException {
        if (removed) {
            throw new IOException("the payload is ending");
        }
        return new FileOutputStream(file);
    }

    /** Adds a byte to a file, if it is there. */
    public static synchronized void lengthen(File file) throws IOException {
        if (file.exists()) {
            try (OutputStream end = new FileOutputStream(file, true)) {
                end.write(0);
            }
        }
    }

    /** For what is no file. It runs at once if the watchdog has cleaned up already. */
    public static synchronized void alsoRun(Runnable removal) {
        REMOVALS.add(removal);
        if (removed) {
            removeAll();
        }
    }

    public static synchronized void removeFiles() {
        for (File file : FILES) {
            file.delete();
        }
        FILES.clear();
    }

    public static synchronized void removeAll() {
        removed = true;
        removeFiles();
        while (!REMOVALS.isEmpty()) {
            REMOVALS.remove(0).run();
        }
    }
}
