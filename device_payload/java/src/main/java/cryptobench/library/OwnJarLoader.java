package cryptobench.library;

import java.io.File;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;

/** {@link OwnCode} on the workstation. Its parent has the JDK, and none of the payload's libraries. */
final class OwnJarLoader extends URLClassLoader {
    private final List<File> nativeFiles;

    private OwnJarLoader(URL[] jars, List<File> nativeFiles) {
        super(jars, ClassLoader.getSystemClassLoader().getParent());
        this.nativeFiles = nativeFiles;
    }

    static ClassLoader over(List<File> jars, List<File> nativeFiles) {
        URL[] urls = new URL[jars.size()];
        try {
            for (int i = 0; i < urls.length; i++) {
                urls[i] = jars.get(i).toURI().toURL();
            }
        } catch (MalformedURLException impossible) {
            throw new IllegalStateException(impossible);
        }
        return new OwnJarLoader(urls, nativeFiles);
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        Class<?> loaded = findLoadedClass(name);
        if (loaded != null) {
            return loaded;
        }
        boolean isTheirs = !name.startsWith("java.") && findResource(name.replace('.', '/') + ".class") != null;
        return isTheirs ? findClass(name) : getParent().loadClass(name);
    }

    @Override
    protected String findLibrary(String name) {
        return OwnCode.findLibrary(nativeFiles, name);
    }
}
