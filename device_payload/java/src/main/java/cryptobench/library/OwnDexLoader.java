package cryptobench.library;

import dalvik.system.PathClassLoader;
import java.io.File;
import java.net.URL;
import java.util.List;

/** {@link OwnCode} on a phone. Android's DelegateLastClassLoader would still prefer the boot class path. */
final class OwnDexLoader extends PathClassLoader {
    private final List<File> nativeFiles;

    private OwnDexLoader(String dexPath, List<File> nativeFiles) {
        // The linker looks in that folder for what one native file needs of another.
        super(dexPath, nativeFiles.isEmpty() ? null : nativeFiles.get(0).getParent(), OwnCode.class.getClassLoader());
        this.nativeFiles = nativeFiles;
    }

    static ClassLoader over(List<File> jars, List<File> nativeFiles) {
        StringBuilder path = new StringBuilder();
        for (File jar : jars) {
            path.append(path.length() == 0 ? "" : ":").append(jar);
        }
        return new OwnDexLoader(path.toString(), nativeFiles);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        Class<?> loaded = findLoadedClass(name);
        if (loaded != null || name.startsWith("java.")) {
            return loaded != null ? loaded : getParent().loadClass(name);
        }
        try {
            return findClass(name);
        } catch (ClassNotFoundException notTheirs) {
            if (name.startsWith("cryptobench.")) {
                throw notTheirs;
            }
            return getParent().loadClass(name);
        }
    }

    @Override
    public URL getResource(String name) {
        URL own = findResource(name);
        return own != null ? own : super.getResource(name);
    }

    @Override
    public String findLibrary(String name) {
        String own = OwnCode.findLibrary(nativeFiles, name);
        return own != null ? own : super.findLibrary(name);
    }
}
