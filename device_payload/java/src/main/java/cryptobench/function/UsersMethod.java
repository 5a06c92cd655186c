package cryptobench.function;

import cryptobench.library.OwnCode;
import cryptobench.protocol.Causes;
import cryptobench.protocol.FunctionException;
import cryptobench.timing.Loading;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/** A {@code public static byte[] name(byte[])} of the user's. Whatever goes wrong in it is told under its name. */
final class UsersMethod {
    final String name;
    private final Class<?> owner;
    private final Method method;
    private final Object[] arguments = new Object[1];

    /** The name is {@code CLASS#METHOD}. */
    UsersMethod(String name) {
        this.name = name;
        String className = name.substring(0, name.indexOf('#'));
        String methodName = name.substring(className.length() + 1);
        try {
            owner = OwnCode.load(className);
            method = find(methodName, byte[].class);
        } catch (ClassNotFoundException absent) {
            throw new FunctionException("the library has no class " + className);
        } catch (LinkageError fault) {
            throw new FunctionException(className + " does not load: " + Causes.describe(fault));
        }
        if (method == null || method.getReturnType() != byte[].class) {
            throw new FunctionException(className + " has no public static byte[] " + methodName
                    + "(byte[]). In a Kotlin object, mark it @JvmStatic");
        }
    }

    private Method find(String methodName, Class<?>... parameters) {
        Method found;
        try {
            found = owner.getMethod(methodName, parameters);
        } catch (NoSuchMethodException absent) {
            return null;
        }
        found.setAccessible(true);
        return Modifier.isStatic(found.getModifiers()) ? found : null;
    }

    boolean sharesClassWith(UsersMethod other) {
        return owner == other.owner;
    }

    /** Calls its class's {@code setUp}, if there is one. */
    void setUp() throws IllegalAccessException {
        long startNs = System.nanoTime();
        Method setUp = find("setUp");
        try {
            if (setUp != null) {
                setUp.invoke(null);
            }
        } catch (InvocationTargetException thrown) {
            throw new FunctionException(owner.getName() + "#setUp threw " + Causes.describe(thrown.getCause()));
        }
        Loading.leaveOut(startNs);
    }

    byte[] call(byte[] input) throws IllegalAccessException {
        arguments[0] = input;
        byte[] output;
        try {
            output = (byte[]) method.invoke(null, arguments);
        } catch (InvocationTargetException thrown) {
            throw new FunctionException(name + " threw " + Causes.describe(thrown.getCause()));
        }
        if (output == null) {
            throw new FunctionException(name + " returned null");
        }
        return output;
    }
}
