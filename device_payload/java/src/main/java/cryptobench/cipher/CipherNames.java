package cryptobench.cipher;

import cryptobench.protocol.Job;
import java.util.Arrays;

/** The catalogue's ciphers under JCA's names. Where providers disagree, Android's name comes first. */
final class CipherNames {
    private static final String[][] PBE = {
        {"PBEWithMD5AndAES_128", "PBEWithMD5And128BitAES-CBC-OpenSSL"},
        {"PBEWithMD5AndAES_256", "PBEWithMD5And256BitAES-CBC-OpenSSL"},
        {"PBEWithSHA256AndAES_128", "PBEWithSHA256And128BitAES-CBC-BC"},
        {"PBEWithSHA256AndAES_256", "PBEWithSHA256And256BitAES-CBC-BC"},
        {"PBEWithSHAAnd2-KeyTripleDES", "PBEWithSHAAnd2-KeyTripleDES-CBC"},
        {"PBEWithSHAAnd3-KeyTripleDES", "PBEWithSHAAnd3-KeyTripleDES-CBC", "PBEWithSHA1AndDESede"},
        {"PBEWithSHAAndAES_128", "PBEWithSHAAnd128BitAES-CBC-BC"},
        {"PBEWithSHAAndAES_256", "PBEWithSHAAnd256BitAES-CBC-BC"},
        {"PBEWithSHAAndRC2_128", "PBEWithSHAAnd128BitRC2-CBC", "PBEWithSHA1AndRC2_128"},
        {"PBEWithSHAAndRC2_40", "PBEWithSHAAnd40BitRC2-CBC", "PBEWithSHA1AndRC2_40"},
        {"PBEWithSHAAndRC4_128", "PBEWithSHAAnd128BitRC4", "PBEWithSHA1AndRC4_128"},
        {"PBEWithSHAAndRC4_40", "PBEWithSHAAnd40BitRC4", "PBEWithSHA1AndRC4_40"},
        {"PBEWithSHAAndTwoFish", "PBEWithSHAAndTwofish-CBC"},
    };

    private CipherNames() {}

    static boolean isPbe(Job job) {
        return job.text("family").equals("pbe");
    }

    /** Whether the mode takes its nonce and its tag's length as GCM does. */
    static boolean isLikeGcm(Job job) {
        return job.text("mode", "").matches("GCM|GCM-SIV|CCM");
    }

    static boolean isAead(Job job) {
        return isLikeGcm(job) || job.text("family").equals("aead");
    }

    /** The transformations to try, in order. */
    static String[] transformations(Job job) {
        String algorithm = job.text("algorithm");
        for (String[] names : PBE) {
            if (names[0].equals(algorithm)) {
                return Arrays.copyOfRange(names, 1, names.length);
            }
        }
        if (algorithm.endsWith("-Poly1305")) {
            return new String[] {algorithm.replace('-', '/') + "/NoPadding", algorithm};
        }
        if (!job.has("mode")) {
            return new String[] {algorithm};
        }
        String full = keyAlgorithm(job) + "/" + job.text("mode") + "/" + job.text("padding", "NoPadding");
        // RC4's mode means nothing, and the JDK's takes only ECB.
        return algorithm.equals("RC4") ? new String[] {full, algorithm} : new String[] {full};
    }

    static String keyAlgorithm(Job job) {
        String algorithm = job.text("algorithm");
        switch (algorithm) {
            case "3DES":
                return "DESede";
            case "Threefish":
                return "Threefish-" + job.number("key_bits");
            default:
                return algorithm.replace("-Poly1305", "");
        }
    }
}
