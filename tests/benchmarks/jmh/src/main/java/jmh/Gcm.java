package jmh;

import java.io.File;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.Provider;
import java.security.Security;
import java.util.Random;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.runner.IterationType;

/** The payload's {@code encrypt} of AES-128-GCM, written with none of the payload's code. */
@State(Scope.Thread)
public class Gcm {
    @Param("sunjce")
    public String library;

    @Param("64")
    public int size;

    /** A power of two. GCM refuses the nonce that it has just had. */
    @Param("4")
    public int pool;

    /** The core for the measuring thread. */
    @Param("0")
    public int cpu;

    /** Where the turn comes back. */
    @Param("0")
    public int port;

    @Param("0")
    public int rivalPort;

    @Param("turn")
    public String token;

    private DatagramSocket turns;
    private Cipher cipher;
    private SecretKeySpec key;
    private GCMParameterSpec[] nonces;
    private byte[][] messages;
    private byte[][] outputs;
    private int count;

    @Setup
    public void prepare() throws GeneralSecurityException, ReflectiveOperationException {
        cipher = Cipher.getInstance("AES/GCM/NoPadding", provider());
        Random random = new Random(1);
        key = new SecretKeySpec(bytes(random, 16), "AES");
        nonces = new GCMParameterSpec[pool];
        messages = new byte[pool][];
        outputs = new byte[pool][size + 16];
        for (int slot = 0; slot < pool; slot++) {
            nonces[slot] = new GCMParameterSpec(128, bytes(random, 12));
            messages[slot] = bytes(random, size);
        }
    }

    @Setup
    public void pin() throws IOException, InterruptedException {
        String thread = new File("/proc/thread-self").getCanonicalFile().getName();
        if (new ProcessBuilder("taskset", "-pc", String.valueOf(cpu), thread).start().waitFor() != 0) {
            throw new IOException("taskset could not pin the thread to core " + cpu);
        }
    }

    @Setup
    public void listen() throws IOException {
        turns = new DatagramSocket(port, InetAddress.getByName("127.0.0.1"));
    }

    /** JMH's clock is stopped here. */
    @TearDown(Level.Iteration)
    public void giveRivalATurn(IterationParams iteration) throws IOException {
        if (iteration.getType() == IterationType.MEASUREMENT) {
            byte[] bytes = token.getBytes(StandardCharsets.US_ASCII);
            turns.send(new DatagramPacket(bytes, bytes.length, turns.getLocalAddress(), rivalPort));
            turns.receive(new DatagramPacket(bytes, bytes.length));
        }
    }

    @Benchmark
    public int encrypt() throws GeneralSecurityException {
        int slot = count++ & pool - 1;
        cipher.init(Cipher.ENCRYPT_MODE, key, nonces[slot]);
        return cipher.doFinal(messages[slot], 0, size, outputs[slot], 0) + outputs[slot][0];
    }

    private Provider provider() throws ReflectiveOperationException {
        switch (library) {
            case "conscrypt":
                return (Provider) Class.forName("org.conscrypt.Conscrypt").getMethod("newProvider").invoke(null);
            case "bouncycastle":
                return (Provider) Class.forName("org.bouncycastle.jce.provider.BouncyCastleProvider")
                        .getConstructor()
                        .newInstance();
            default:
                return Security.getProvider("SunJCE");
        }
    }

    private static byte[] bytes(Random random, int count) {
        byte[] bytes = new byte[count];
        random.nextBytes(bytes);
        return bytes;
    }
}
