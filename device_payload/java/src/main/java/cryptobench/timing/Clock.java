package cryptobench.timing;

import cryptobench.protocol.Event;
import cryptobench.system.Vm;

/** Counts wall time, the thread's CPU time and allocated bytes, only while it runs. */
public final class Clock {
    private final Vm vm;
    private final boolean hasCpu;
    private final boolean hasAllocated;

    private long wallNs;
    private long cpuNs;
    private long allocatedBytes;
    private long resumedAtNs;

    public Clock(Vm vm) {
        this.vm = vm;
        hasCpu = vm.threadCpuNs() != Event.UNKNOWN;
        hasAllocated = vm.allocatedBytes() != Event.UNKNOWN;
    }

    /** Starts from zero, and gives the monotonic time. */
    long start() {
        wallNs = 0;
        cpuNs = 0;
        allocatedBytes = 0;
        resume();
        return resumedAtNs;
    }

    /** Wall time is read last here and first in {@link #pause}, so it leaves out the other counters' cost. */
    public void resume() {
        allocatedBytes -= vm.allocatedBytes();
        cpuNs -= vm.threadCpuNs();
        resumedAtNs = System.nanoTime();
    }

    public void pause() {
        wallNs += System.nanoTime() - resumedAtNs;
        cpuNs += vm.threadCpuNs();
        allocatedBytes += vm.allocatedBytes();
    }

    /** The wall time so far, while the clock runs. */
    long elapsedNs() {
        return wallNs + System.nanoTime() - resumedAtNs;
    }

    long wallNs() {
        return wallNs;
    }

    long cpuNs() {
        return hasCpu ? cpuNs : Event.UNKNOWN;
    }

    long allocatedBytes() {
        return hasAllocated && allocatedBytes >= 0 ? allocatedBytes : Event.UNKNOWN;
    }
}
