package cryptobench.keystore;

import cryptobench.operation.Operation;

/** Work in Keystore. What it lacks may show only in the first operation, since no untimed one comes before. */
abstract class KeystoreOperation implements Operation {
    private boolean hasWorked;

    @Override
    public final String provider() {
        return Framework.PROVIDER;
    }

    @Override
    public final int run(int slot) throws Exception {
        try {
            int word = work(slot);
            hasWorked = true;
            return word;
        } catch (Exception fault) {
            if (!hasWorked) {
                throwIfRefusal(fault);
            }
            throw fault;
        }
    }

    abstract int work(int slot) throws Exception;

    void throwIfRefusal(Exception fault) throws Exception {
        Refusals.throwIfRefusal(fault);
    }
}
