package cryptobench.power;

import java.lang.reflect.Method;

/** A partial wake lock, through the hidden IPowerManager. Android releases it when this process dies. */
final class WakeLock {
    private static final int PARTIAL_WAKE_LOCK = 1;
    private static final int INVALID_DISPLAY = -1;

    /** The system watches this object, so it must never be collected. */
    private static Object token;

    private WakeLock() {}

    static void acquire() throws ReflectiveOperationException {
        Object binder = Class.forName("android.os.ServiceManager")
                .getMethod("getService", String.class)
                .invoke(null, "power");
        Object power = Class.forName("android.os.IPowerManager$Stub")
                .getMethod("asInterface", Class.forName("android.os.IBinder"))
                .invoke(null, binder);
        token = Class.forName("android.os.Binder").getConstructor().newInstance();
        for (Method method : Class.forName("android.os.IPowerManager").getMethods()) {
            if (method.getName().equals("acquireWakeLock")) {
                method.invoke(power, arguments(method.getParameterTypes()));
                return;
            }
        }
        throw new NoSuchMethodException("IPowerManager.acquireWakeLock");
    }

    /** Every release starts with the same four. A work source, a history tag, a display and a callback may follow. */
    private static Object[] arguments(Class<?>[] types) {
        Object[] arguments = new Object[types.length];
        arguments[0] = token;
        arguments[1] = PARTIAL_WAKE_LOCK;
        arguments[2] = "cryptobench";
        arguments[3] = "com.android.shell";
        for (int at = 4; at < types.length; at++) {
            if (types[at] == int.class) {
                arguments[at] = INVALID_DISPLAY;
            }
        }
        return arguments;
    }
}
