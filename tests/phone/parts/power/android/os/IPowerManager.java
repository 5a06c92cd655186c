package android.os;

import java.io.File;
import java.io.FileWriter;
import java.io.IOException;
import java.io.Writer;

/** After core/java/android/os/IPowerManager.aidl of Android 13. The build drops the last two for older ones. */
public interface IPowerManager {
    void acquireWakeLock(IBinder lock, int flags, String tag, String packageName, Object ws, String historyTag
            , int displayId, Object callback // from Android 12 and 13
    ) throws IOException;

    /** PowerManagerService.BinderService, which checks these arguments. `dumpsys power` lists the files. */
    class Stub implements IPowerManager {
        public static IPowerManager asInterface(IBinder binder) {
            return binder == null ? null : new Stub();
        }

        @Override
        public void acquireWakeLock(IBinder lock, int flags, String tag, String packageName, Object ws, String historyTag
                , int displayId, Object callback // from Android 12 and 13
        ) throws IOException {
            if (lock == null || packageName == null || tag == null || flags != 1) {
                throw new IllegalArgumentException("lock, packageName and tag must not be null, and the level valid");
            }
            if (new File("/data/phone/refuse-wake-locks").exists()) {
                throw new SecurityException("Neither user 2000 nor current process has android.permission.WAKE_LOCK.");
            }
            String pid = new File("/proc/self").getCanonicalFile().getName();
            try (Writer file = new FileWriter("/data/phone/wake-lock." + pid)) {
                file.write("  PARTIAL_WAKE_LOCK              '" + tag + "' ACQ=-1s (uid=2000 pid=" + pid + ")\n");
            }
        }
    }
}
