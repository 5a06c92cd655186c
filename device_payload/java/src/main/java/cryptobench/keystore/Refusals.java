package cryptobench.keystore;

import cryptobench.protocol.Causes;
import cryptobench.protocol.UnsupportedException;
import java.security.InvalidAlgorithmParameterException;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells what Keystore lacks from what went wrong in it. JCA's exceptions are the same for both. */
final class Refusals {
    private static final int NO_CODE = 0;
    private static final int PERMISSION_DENIED = 6;
    private static final int HARDWARE_TYPE_UNAVAILABLE = -68;
    /**
     * From KeyMint's ErrorCode: an unsupported purpose, algorithm, key size, block mode, MAC length, padding, digest,
     * least MAC length, curve or MGF1 digest; an incompatible MGF1 digest; and "unimplemented".
     */
    private static final List<Integer> LACKS = Arrays.asList(-2, -4, -6, -7, -9, -10, -12, -59, -61, -79, -78, -100);
    /** Up to Android 11, a secret key's failed import has its code only in the message. */
    private static final Pattern CODE_IN_MESSAGE = Pattern.compile("Keystore error code: (-?\\d+)");

    private Refusals() {}

    /** Returns if the fault is a real one. */
    static void throwIfRefusal(Exception fault) throws UnsupportedException, ReflectiveOperationException {
        for (Throwable cause = fault; cause != null; cause = cause.getCause()) {
            int code = codeOf(cause);
            if (code == HARDWARE_TYPE_UNAVAILABLE || is(cause, "android.security.keystore.StrongBoxUnavailableException")) {
                throw new UnsupportedException("this device has no StrongBox");
            }
            if (code == PERMISSION_DENIED) {
                throw new UnsupportedException("this device denies the shell its Keystore");
            }
            if (LACKS.contains(code)
                    || cause instanceof NoSuchAlgorithmException
                    || cause instanceof InvalidAlgorithmParameterException) {
                throw new UnsupportedException("Keystore refuses it: " + Causes.describe(fault));
            }
        }
    }

    private static int codeOf(Throwable fault) throws ReflectiveOperationException {
        if (is(fault, "android.security.KeyStoreException")) {
            return (Integer) fault.getClass().getMethod("getErrorCode").invoke(fault);
        }
        Matcher code = CODE_IN_MESSAGE.matcher(String.valueOf(fault.getMessage()));
        return code.find() ? Integer.parseInt(code.group(1)) : NO_CODE;
    }

    private static boolean is(Throwable fault, String className) {
        return fault.getClass().getName().equals(className);
    }
}
