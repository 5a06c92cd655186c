package android.app;

import android.os.Looper;

/** After core/java/android/app/ActivityThread.java, whose constructor makes a Handler. */
public final class ActivityThread {
    public static void initializeMainlineModules() {}

    public static ActivityThread systemMain() {
        if (Looper.getMainLooper() == null) {
            throw new RuntimeException("Can't create handler inside thread that has not called Looper.prepare()");
        }
        return new ActivityThread();
    }
}
