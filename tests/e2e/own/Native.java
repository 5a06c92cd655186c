package com.acme;

public final class Native {
    static {
        System.loadLibrary("vault");
    }

    private static native byte change(byte value);

    public static byte[] mask(byte[] message) {
        byte[] masked = message.clone();
        masked[0] = change(masked[0]);
        return masked;
    }
}
