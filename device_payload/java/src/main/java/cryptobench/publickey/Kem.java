package cryptobench.publickey;

import cryptobench.library.Library;
import cryptobench.operation.Outputs;
import cryptobench.protocol.Job;

/** ML-KEM with the job's key, for the direction that the job asks for. */
abstract class Kem {
    static Kem open(Job job, Library library) throws Exception {
        boolean encapsulate = job.text("operation").equals("encapsulate");
        return library.isBundledBouncyCastle()
                ? new BouncyCastleKem(job, encapsulate)
                : new JcaKem(job, library, encapsulate);
    }

    abstract String provider();

    /** Stores a new secret and its ciphertext, and gives the secret's word. */
    abstract int encapsulate(int slot, Outputs secrets, Outputs ciphertexts) throws Exception;

    abstract byte[] decapsulate(byte[] ciphertext) throws Exception;
}
