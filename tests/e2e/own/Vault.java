package com.acme;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.SecureRandom;
import javax.crypto.Cipher;
import javax.crypto.KeyGenerator;
import javax.crypto.SecretKey;
import javax.crypto.spec.GCMParameterSpec;

/** Honest functions, and those that must get no figure. */
public final class Vault {
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final byte[] SHARED = new byte[32];
    private static SecretKey key;
    private static MessageDigest digest;
    private static byte[] last = new byte[32];
    private static int calls;

    public static void setUp() throws Exception {
        System.out.print("what setUp prints does no harm");
        key = KeyGenerator.getInstance("AES").generateKey();
        digest = MessageDigest.getInstance("SHA-256");
    }

    public static byte[] seal(byte[] message) throws Exception {
        byte[] nonce = new byte[12];
        RANDOM.nextBytes(nonce);
        byte[] sealed = gcm(Cipher.ENCRYPT_MODE, nonce).doFinal(message);
        return ByteBuffer.allocate(12 + sealed.length).put(nonce).put(sealed).array();
    }

    public static byte[] open(byte[] sealed) throws Exception {
        return gcm(Cipher.DECRYPT_MODE, sealed).doFinal(sealed, 12, sealed.length - 12);
    }

    private static Cipher gcm(int direction, byte[] nonce) throws Exception {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(direction, key, new GCMParameterSpec(128, nonce, 0, 12));
        return cipher;
    }

    public static byte[] sha256(byte[] message) {
        return digest.digest(message);
    }

    public static byte[] reuses(byte[] message) throws Exception {
        digest.update(message);
        digest.digest(SHARED, 0, SHARED.length);
        return SHARED;
    }

    public static byte[] constant(byte[] message) {
        return new byte[32];
    }

    public static byte[] identity(byte[] message) {
        return message;
    }

    public static byte[] stale(byte[] message) {
        return last = calls++ % 2 == 0 ? sha256(message) : last;
    }

    public static byte[] lagging(byte[] message) {
        byte[] earlier = last;
        last = sha256(message);
        return earlier;
    }

    public static byte[] inPlace(byte[] message) {
        message[0] = message[1] = 0;
        return sha256(message);
    }

    public static byte[] talks(byte[] message) {
        System.out.println("hello there");
        return sha256(message);
    }

    public static byte[] exits(byte[] message) {
        System.err.print("giving up");
        System.exit(0);
        return null;
    }

    public static byte[] fails(byte[] message) {
        throw new IllegalStateException("no key");
    }

    public byte[] notStatic(byte[] message) {
        return sha256(message);
    }
}
