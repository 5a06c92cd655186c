package cryptobench.operation;

import cryptobench.protocol.Proofs;

/** One kind of work. Its constructor prepares everything that is not to be timed. */
public interface Operation {
    /** The provider that serves it. JCA knows that only after {@code init}. */
    String provider();

    /** The timed work. Gives the checksum's word of what it wrote. */
    int run(int slot) throws Exception;

    /** Forgets every output, so that a proof can only come from a later {@link #run}. */
    void wipe();

    /** Proves the slots, which come in the order of their last use. */
    void prove(Proofs proofs, int[] slots) throws Exception;
}
