package cryptobench.system;

import cryptobench.protocol.Event;
import java.io.File;

/** One thread of this process, as the kernel sees it. Where there is no /proc, every answer is unknown. */
final class KernelThread {
    // The fields of `stat`, numbered as in proc(5).
    private static final int STATE = 3;
    private static final int USER_TICKS = 14;
    private static final int SYSTEM_TICKS = 15;
    private static final int PROCESSOR = 39;
    private static final long TICK_NS = 10_000_000;

    final long id;
    private final String folder;

    KernelThread(long id) {
        this.id = id;
        folder = "/proc/self/task/" + id + "/";
    }

    /** The first thread whose name begins so, or null. */
    static KernelThread named(String prefix) {
        String[] ids = new File("/proc/self/task").list();
        for (String id : ids == null ? new String[0] : ids) {
            KernelThread thread = new KernelThread(Proc.number(id));
            String name = Proc.read(thread.folder + "comm");
            if (name != null && name.startsWith(prefix)) {
                return thread;
            }
        }
        return null;
    }

    String status(String field) {
        return Proc.field(folder + "status", field);
    }

    long lastCore() {
        return Proc.number(field(stat(), PROCESSOR));
    }

    boolean isRunnable() {
        return "R".equals(field(stat(), STATE));
    }

    long cpuNs() {
        String stat = stat();
        if (stat == null) {
            return Event.UNKNOWN;
        }
        return (Proc.number(field(stat, USER_TICKS)) + Proc.number(field(stat, SYSTEM_TICKS))) * TICK_NS;
    }

    private String stat() {
        return Proc.read(folder + "stat");
    }

    private static String field(String stat, int number) {
        if (stat == null) {
            return null;
        }
        // The name before the state may hold spaces and brackets.
        int start = stat.lastIndexOf(')') + 2;
        for (int at = STATE; at < number && start > 0; at++) {
            start = stat.indexOf(' ', start) + 1;
        }
        int end = stat.indexOf(' ', start);
        return start == 0 || end < 0 ? null : stat.substring(start, end);
    }
}
