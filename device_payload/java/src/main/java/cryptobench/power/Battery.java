package cryptobench.power;

import java.lang.reflect.Method;

/** BatteryManager, by its hidden constructor. It needs no permission, and asks the gauge afresh at each call. */
final class Battery {
    static final long UNKNOWN = Long.MIN_VALUE;

    private static final int PROPERTY_CURRENT_NOW = 2;
    private static final int PROPERTY_STATUS = 6;

    private final Object manager;
    private final Method getLongProperty;

    Battery() throws ReflectiveOperationException {
        Class<?> type = Class.forName("android.os.BatteryManager");
        manager = type.getConstructor().newInstance();
        getLongProperty = type.getMethod("getLongProperty", int.class);
    }

    /** In the vendor's own unit and sign. */
    long currentNow() throws ReflectiveOperationException {
        return (Long) getLongProperty.invoke(manager, PROPERTY_CURRENT_NOW);
    }

    /** Unknown before Android 8. */
    long status() throws ReflectiveOperationException {
        return (Long) getLongProperty.invoke(manager, PROPERTY_STATUS);
    }
}
