package cryptobench.system;

/** How ART executes the payload. The memory map shows what really runs, whatever was asked for. */
final class Execution {
    /** Android 8 and 9 compile JNI stubs even where they compile nothing else. Those fill a page or two. */
    private static final long MOST_STUB_BYTES = 32 << 10;
    private static final String AHEAD = "compiled ahead of time";

    private Execution() {}

    static boolean isCompiledAhead(String maps) {
        return describe(maps, true).equals(AHEAD);
    }

    /** The text of /proc/self/maps, or null; and whether the system's property switches the JIT off. */
    static String describe(String maps, boolean jitSwitchedOff) {
        if (maps == null) {
            return "JIT mode unknown";
        }
        boolean hasJitCode = false;
        long compiledBytes = 0;
        for (String line : maps.split("\n")) {
            int space = line.indexOf(' ');
            if (space < 0 || !line.startsWith("x", space + 3)) {
                continue;
            }
            // A runtime that only saves profiles has a JIT cache too, but no code in it.
            hasJitCode |= line.contains("jit-cache") || line.contains("jit-code-cache");
            if (line.contains("cryptobench") && line.endsWith("dex")) {
                int dash = line.indexOf('-');
                compiledBytes += Long.parseLong(line.substring(dash + 1, space), 16)
                        - Long.parseLong(line.substring(0, dash), 16);
            }
        }
        boolean jit = hasJitCode && !jitSwitchedOff;
        if (compiledBytes > MOST_STUB_BYTES) {
            return jit ? AHEAD + ", with JIT" : AHEAD;
        }
        return jit ? "JIT" : "interpreter only";
    }
}
