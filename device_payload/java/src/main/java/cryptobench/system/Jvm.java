package cryptobench.system;

import com.sun.management.ThreadMXBean;
import cryptobench.protocol.Event;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;

/** The workstation's runtime. */
@JvmOnly
final class Jvm extends Vm {
    private final java.lang.management.ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    /** Null on Windows, where closing a channel does not end a read of it. */
    private final FileChannel input =
            File.separatorChar == '/' ? new FileInputStream(FileDescriptor.in).getChannel() : null;

    @Override
    public InputStream standardInput() {
        return input == null ? System.in : Channels.newInputStream(input);
    }

    /** HotSpot delays its exit by 300 ms for a thread that is blocked in a read, as the watchdog is. */
    @Override
    void beforeExit() {
        try {
            if (input != null) {
                input.close();
            }
        } catch (IOException slowExit) {
            // The exit only takes longer.
        }
    }

    @Override
    public boolean isAndroid() {
        return false;
    }

    @Override
    public String describe() {
        return System.getProperty("java.vm.name") + " " + System.getProperty("java.version") + ", "
                + System.getProperty("java.vm.info");
    }

    @Override
    public long processId() {
        try {
            Class<?> handle = Class.forName("java.lang.ProcessHandle");
            return (Long) handle.getMethod("pid").invoke(handle.getMethod("current").invoke(null));
        } catch (ReflectiveOperationException java8) {
            return Proc.linkedNumber("/proc/self");
        }
    }

    @Override
    public long threadId() {
        return Proc.linkedNumber("/proc/thread-self");
    }

    @Override
    public long threadCpuNs() {
        return threads.isCurrentThreadCpuTimeSupported() ? threads.getCurrentThreadCpuTime() : Event.UNKNOWN;
    }

    @Override
    public long allocationStepBytes() {
        return 0;
    }

    @Override
    public long allocatedBytes() {
        if (!(threads instanceof ThreadMXBean)) {
            return Event.UNKNOWN;
        }
        ThreadMXBean extended = (ThreadMXBean) threads;
        return extended.isThreadAllocatedMemorySupported()
                ? extended.getThreadAllocatedBytes(Thread.currentThread().getId())
                : Event.UNKNOWN;
    }
}
