package cryptobench.system;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.zip.Adler32;

/**
 * Finds by experiment after how many counts ART compiles a method of ours, and one of the system's. A count is a call,
 * or a round of a loop. Both methods are the same loop, and each is compiled once it takes under half the time of a
 * copy that is known to be interpreted. All calls are reflective, so that none is inlined.
 *
 * <p>Its argument is the threshold to expect. It prints {@code jit OWN SYSTEM}, or {@code no ART}.
 */
public final class JitProbe {
    private static final long NEVER = -1;
    private static final long MOST_OWN_COUNTS = 1 << 18;
    /** Android 13 takes 256 x 65,535. */
    private static final long MOST_SYSTEM_COUNTS = 24 << 20;
    private static final int TIMED_ROUNDS = 4096;
    private static final int TRIES = 3;
    private static final int IDLE_LOOKS = 4;
    private static final int MOST_LOOKS = 20_000;

    private final Vm vm;
    private final KernelThread compiler = KernelThread.named("Jit thread pool");
    private final short[] timed = new short[TIMED_ROUNDS];
    private final byte[] control = new byte[16 * TIMED_ROUNDS];
    private final Adler32 nativeWork = new Adler32();
    private final double interpreted;

    private JitProbe(Vm vm) throws Exception {
        this.vm = vm;
        cost(own("spare"));
        // A copy is interpreted only until its first long call has made it hot.
        double[] costs = {cost(own("first")), cost(own("second")), cost(own("third"))};
        Arrays.sort(costs);
        interpreted = costs[1];
    }

    public static void main(String[] args) throws Exception {
        Vm vm = Vm.current();
        if (!vm.isAndroid()) {
            System.out.println("no ART");
        } else if (Execution.isCompiledAhead(Proc.read("/proc/self/maps"))) {
            System.out.println("jit 0 0");
        } else {
            JitProbe probe = new JitProbe(vm);
            long own = probe.threshold(own("subject"), Long.parseLong(args[0]), MOST_OWN_COUNTS);
            // Apps rarely call this one, so it is not among the methods that are compiled with the system.
            Method system = Arrays.class.getMethod("hashCode", short[].class);
            System.out.println("jit " + own + " " + (own == NEVER ? NEVER : probe.threshold(system, own, MOST_SYSTEM_COUNTS)));
        }
        vm.exit(0);
    }

    private long threshold(Method method, long expected, long mostCounts) throws Exception {
        // A method goes through two tiers, each with its own count.
        long counts = 2 * expected;
        exercise(method, counts);
        if (isCompiled(method)) {
            return expected;
        }
        while (counts < mostCounts) {
            long more = counts / 4;
            exercise(method, more);
            counts += more + TRIES * TIMED_ROUNDS;
            if (isCompiled(method)) {
                return counts;
            }
        }
        return NEVER;
    }

    private void exercise(Method method, long counts) throws Exception {
        short[] rounds = new short[(int) Math.min(counts / 16, 1000)];
        for (long done = 0; done < counts; done += rounds.length + 1) {
            method.invoke(null, rounds);
        }
        for (int look = 0, idle = 0; idle < IDLE_LOOKS && look < MOST_LOOKS; look++) {
            Thread.sleep(compiler == null ? 10 : 1);
            idle = compiler != null && compiler.isRunnable() ? 0 : idle + 1;
        }
    }

    private boolean isCompiled(Method method) throws Exception {
        double[] costs = new double[TRIES];
        for (int at = 0; at < TRIES; at++) {
            costs[at] = cost(method);
        }
        Arrays.sort(costs);
        return costs[TRIES / 2] < interpreted / 2;
    }

    /** In units of some native work beside it, since the thread may have moved to another core or clock. */
    private double cost(Method method) throws Exception {
        method.invoke(null, new short[0]);
        nativeWork.update(control);
        long startNs = vm.threadCpuNs();
        nativeWork.update(control);
        long middleNs = vm.threadCpuNs();
        method.invoke(null, timed);
        return (double) (vm.threadCpuNs() - middleNs) / (middleNs - startNs);
    }

    private static Method own(String name) throws NoSuchMethodException {
        return JitProbe.class.getDeclaredMethod(name, short[].class);
    }

    static int subject(short[] values) {
        int hash = 1;
        for (short value : values) {
            hash = 31 * hash + value;
        }
        return hash;
    }

    static int spare(short[] values) {
        int hash = 1;
        for (short value : values) {
            hash = 31 * hash + value;
        }
        return hash;
    }

    static int first(short[] values) {
        int hash = 1;
        for (short value : values) {
            hash = 31 * hash + value;
        }
        return hash;
    }

    static int second(short[] values) {
        int hash = 1;
        for (short value : values) {
            hash = 31 * hash + value;
        }
        return hash;
    }

    static int third(short[] values) {
        int hash = 1;
        for (short value : values) {
            hash = 31 * hash + value;
        }
        return hash;
    }
}
