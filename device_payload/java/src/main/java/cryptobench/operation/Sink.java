package cryptobench.operation;

/** Takes a message, a piece at a time. */
public interface Sink {
    void accept(byte[] data, int count) throws Exception;
}
