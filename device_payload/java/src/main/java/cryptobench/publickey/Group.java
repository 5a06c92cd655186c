package cryptobench.publickey;

/** A curve or a KEM in a handshake. Shares are encoded as in TLS 1.3, and parsing them is part of the work. */
public interface Group {
    /** What one exchange has produced so far. */
    final class Exchange {
        public Object clientKey;
        public byte[] clientShare;
        public byte[] serverShare;
        public byte[] clientSecret;
        public byte[] serverSecret;
    }

    String provider();

    /** Makes the client's key and share. */
    void offer(Exchange exchange) throws Exception;

    /** Makes the server's share and secret. */
    void answer(Exchange exchange) throws Exception;

    /** Makes the client's secret. */
    void finish(Exchange exchange) throws Exception;

    /** The client's private key in the protocol's raw form. It is not timed. */
    byte[] rawPrivateKey(Exchange exchange) throws Exception;
}
