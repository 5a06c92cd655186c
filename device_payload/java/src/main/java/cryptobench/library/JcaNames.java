package cryptobench.library;

import cryptobench.protocol.Job;

/** JCA's names for what is built on a job's hash or curve. */
public final class JcaNames {
    private JcaNames() {}

    /** As it stands in a longer name: SHA256, but SHA3-256. */
    public static String hash(Job job) {
        return job.text("hash").replace("SHA-", "SHA");
    }

    public static String mac(Job job) {
        return job.text("algorithm").equals("AES-CMAC") ? "AESCMAC" : "Hmac" + hash(job);
    }

    /** In Android's spelling. */
    public static String signature(Job job) {
        if (!job.has("hash")) {
            return job.text("algorithm");
        }
        return hash(job) + "with" + job.text("algorithm") + (isPss(job) ? "/PSS" : "");
    }

    /** The name as the library spells it. Bouncy Castle has two other ways to write SHA512/256. */
    public static String spelled(Library library, String type, String name) {
        if (!name.contains("SHA512/")) {
            return name;
        }
        for (String form : new String[] {"/$1", "-$1", "($1)"}) {
            String other = name.replaceAll("/(\\d+)", form);
            if (library.offers(type, other)) {
                return other;
            }
        }
        return name;
    }

    public static boolean isPss(Job job) {
        return job.text("padding", "").equals("PSS");
    }

    public static String curve(Job job) {
        String curve = job.text("curve");
        return curve.startsWith("P-") ? "secp" + curve.substring(2) + "r1" : curve;
    }
}
