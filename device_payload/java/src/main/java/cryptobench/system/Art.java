package cryptobench.system;

import cryptobench.protocol.Event;
import java.lang.reflect.Method;

/** Android's runtime. Its classes are reached by reflection, so the build needs no Android SDK. */
final class Art extends Vm {
    private static final String[] DEBUG = {"android.os.Debug", "dalvik.system.VMDebug"};
    private static final String[] OS = {"android.system.Os"};

    private final Method threadCpuTime = find(DEBUG, "threadCpuTimeNanos");
    private final Method runtimeStat = find(DEBUG, "getRuntimeStat", String.class);

    @Override
    public boolean isAndroid() {
        return true;
    }

    @Override
    public String describe() {
        String execution = Execution.describe(Proc.read("/proc/self/maps"), "false".equals(property("dalvik.vm.usejit")));
        return "ART " + System.getProperty("java.vm.version") + ", " + execution;
    }

    /** One of Android's system properties, or null. */
    private static Object property(String name) {
        Method get = find(new String[] {"android.os.SystemProperties"}, "get", String.class);
        try {
            return get == null ? null : get.invoke(null, name);
        } catch (ReflectiveOperationException | LinkageError unanswered) {
            return null;
        }
    }

    @Override
    public long processId() {
        return call(find(OS, "getpid"));
    }

    @Override
    public long threadId() {
        return call(find(OS, "gettid"));
    }

    @Override
    public long threadCpuNs() {
        return call(threadCpuTime);
    }

    /** Of the whole process, from Android 6. Counting for one thread would slow every allocation down. */
    @Override
    public long allocatedBytes() {
        return call(runtimeStat, "art.gc.bytes-allocated");
    }

    /** ART counts a thread's allocation buffer when it hands it out. */
    @Override
    public long allocationStepBytes() {
        return 32 << 10;
    }

    private static Method find(String[] classes, String name, Class<?>... parameters) {
        for (String owner : classes) {
            try {
                return Class.forName(owner).getMethod(name, parameters);
            } catch (ReflectiveOperationException | LinkageError absent) {
                // Try the next class.
            }
        }
        return null;
    }

    private static long call(Method method, Object... arguments) {
        if (method == null) {
            return Event.UNKNOWN;
        }
        try {
            Object value = method.invoke(null, arguments);
            return value instanceof Number ? ((Number) value).longValue() : Long.parseLong((String) value);
        } catch (ReflectiveOperationException | NumberFormatException unanswered) {
            return Event.UNKNOWN;
        }
    }
}
