package cryptobench.timing;

import cryptobench.protocol.Job;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Taking turns with rival processes. The turn is a datagram on the loopback interface. */
final class Turns {
    private final InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
    private final DatagramSocket socket = new DatagramSocket(0, loopback);
    private final byte[] received = new byte[64];
    private byte[] token;
    private int[] nextPorts;

    Turns() throws IOException {}

    int port() {
        return socket.getLocalPort();
    }

    /** Gives the number of turns in which to measure. */
    int follow(Job plan) {
        token = plan.text("token").getBytes(StandardCharsets.US_ASCII);
        nextPorts = plan.counts("next");
        return nextPorts.length - 1;
    }

    void await() throws IOException {
        DatagramPacket packet;
        do {
            packet = new DatagramPacket(received, received.length);
            socket.receive(packet);
        } while (!Arrays.equals(token, Arrays.copyOf(received, packet.getLength())));
        // The process before this one is on the same core, and still has to fall asleep.
        Thread.yield();
    }

    /** Wakes the process that comes after this one's turn of that number. */
    void pass(int number) throws IOException {
        if (nextPorts[number] != 0) {
            socket.send(new DatagramPacket(token, token.length, loopback, nextPorts[number]));
        }
    }
}
