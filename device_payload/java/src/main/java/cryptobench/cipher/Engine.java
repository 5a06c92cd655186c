package cryptobench.cipher;

import cryptobench.library.Library;
import cryptobench.protocol.Job;
import cryptobench.timing.Clock;
import java.security.GeneralSecurityException;
import java.util.Arrays;

/** A symmetric cipher with the job's keys and nonces, behind JCA or Bouncy Castle's own API. */
abstract class Engine {
    static final int TAG_BITS = 128;

    /** Null if there is none. */
    final byte[] aad;
    /** One a slot, then the decoy. Null for a cipher that takes none. */
    final byte[][] nonces;
    /** The index of a nonce that no slot has. */
    final int decoy;
    final byte[][] keys;

    private final boolean authenticates;
    private final boolean refusesRepeat;
    private int lastNonce;

    Engine(Job job) {
        String operation = job.text("operation");
        boolean oneKey = operation.endsWith("encrypt") || operation.endsWith("decrypt");
        keys = oneKey ? new byte[][] {job.bytes("key")} : job.slots("key");
        aad = job.has("aad") && job.bytes("aad").length > 0 ? job.bytes("aad") : null;
        decoy = job.pool();
        nonces = job.has("nonce") ? withDecoy(job.slots("nonce")) : null;
        authenticates = CipherNames.isAead(job);
        refusesRepeat = authenticates || job.text("algorithm").equals("ChaCha20");
    }

    /** An engine that has been initialised once, in that direction, so its provider is settled. */
    static Engine open(Job job, Library library, boolean encrypt) throws GeneralSecurityException {
        if (job.text("algorithm").equals("Ascon-AEAD128") && library.isBundledBouncyCastle()) {
            return new AsconEngine(job, encrypt);
        }
        return JcaEngine.open(job, library, encrypt);
    }

    private static byte[][] withDecoy(byte[][] slots) {
        byte[][] nonces = Arrays.copyOf(slots, slots.length + 1);
        byte[] decoy = slots[0].clone();
        for (int i = 0; i < decoy.length; i++) {
            decoy[i] ^= 0x55;
        }
        nonces[slots.length] = decoy;
        return nonces;
    }

    final boolean authenticates() {
        return authenticates;
    }

    /** Providers refuse the key and nonce of their last init, so the decoy must come between two uses. */
    final void allow(boolean encrypt, int nonce) throws GeneralSecurityException {
        if (wouldRefuse(nonce)) {
            init(encrypt, 0, decoy);
        }
    }

    /** The same inside the timing loop, where only a pool of one needs it. */
    final void allow(boolean encrypt, int nonce, Clock clock) throws GeneralSecurityException {
        if (wouldRefuse(nonce)) {
            clock.pause();
            allow(encrypt, nonce);
            clock.resume();
        }
    }

    private boolean wouldRefuse(int nonce) {
        return refusesRepeat && nonce == lastNonce;
    }

    final void init(boolean encrypt, int key, int nonce) throws GeneralSecurityException {
        lastNonce = nonce;
        initCipher(encrypt, key, nonce);
    }

    /** Everything that comes before a message's first byte. */
    final void begin(boolean encrypt, int key, int nonce) throws GeneralSecurityException {
        init(encrypt, key, nonce);
        addAad();
    }

    abstract String provider();

    /** Makes the cipher and the key anew, as an app does for each file. */
    abstract void renew(int key) throws GeneralSecurityException;

    abstract void initCipher(boolean encrypt, int key, int nonce) throws GeneralSecurityException;

    abstract void addAad();

    /** Room enough for what a whole message of that length becomes. */
    abstract int capacityFor(int inputBytes);

    abstract int update(byte[] input, int offset, int count, byte[] output) throws GeneralSecurityException;

    abstract int finish(byte[] input, int count, byte[] output) throws GeneralSecurityException;
}
