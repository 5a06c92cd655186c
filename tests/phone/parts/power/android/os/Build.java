package android.os;

/** A phone reads ro.build.version.sdk here (frameworks/base/core/java/android/os/Build.java). */
public class Build {
    public static class VERSION {
        public static final int SDK_INT = Integer.parseInt(System.getenv("PHONE_SDK"));
    }
}
