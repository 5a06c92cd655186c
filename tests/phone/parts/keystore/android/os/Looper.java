package android.os;

/** After core/java/android/os/Looper.java. */
public final class Looper {
    private static Looper main;

    public static synchronized void prepareMainLooper() {
        if (main != null) {
            throw new IllegalStateException("The main Looper has already been prepared.");
        }
        main = new Looper();
    }

    public static Looper getMainLooper() {
        return main;
    }
}
