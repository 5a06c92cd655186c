package dalvik.system;

/** Android's class, for the compiler alone. The jar leaves it out. */
public class PathClassLoader extends ClassLoader {
    public PathClassLoader(String dexPath, String librarySearchPath, ClassLoader parent) {
        super(parent);
    }
}
