package cryptobench.library;

import java.io.File;
import java.util.ArrayList;
import java.util.List;

/** The user's jars and native code. Their loader looks in them first, so no other class can stand in for theirs. */
public final class OwnCode {
    /** The files, with a bar between them. */
    private static final String VARIABLE = "CRYPTOBENCH_OWN_CODE";

    private static ClassLoader loader;

    private OwnCode() {}

    static void open(boolean android) {
        String listed = System.getenv(VARIABLE);
        if (listed == null || loader != null) {
            return;
        }
        List<File> jars = new ArrayList<>();
        List<File> nativeFiles = new ArrayList<>();
        for (String path : listed.split("\\|")) {
            (path.endsWith(".so") ? nativeFiles : jars).add(new File(path));
        }
        loader = android ? OwnDexLoader.over(jars, nativeFiles) : OwnJarLoader.over(jars, nativeFiles);
        Thread.currentThread().setContextClassLoader(loader);
    }

    /** One of the user's own classes, initialised. Another build of Bouncy Castle has no loader of its own. */
    public static Class<?> load(String name) throws ClassNotFoundException {
        ClassLoader own = loader == null ? OwnCode.class.getClassLoader() : loader;
        if (Class.forName(name, false, own).getClassLoader() != own) {
            throw new ClassNotFoundException(name);
        }
        return Class.forName(name, true, own);
    }

    static String findLibrary(List<File> nativeFiles, String name) {
        for (File file : nativeFiles) {
            if (file.getName().equals("lib" + name + ".so")) {
                return file.getPath();
            }
        }
        return null;
    }
}
