package dev.pintail.protocol.task;

import dev.pintail.protocol.type.DataSize;
import java.util.List;

/**
 * The one formula that divides an executor's memory. What is left over is margin, for the JVM's own needs and for what
 * the kernel does not count.
 *
 * <p>SQL needs almost no heap and users' code needs much, so the heap starts small and may grow into a part of the
 * kernel's memory. Kernels get that much less while it does.
 *
 * @param ownHeap the Java heap that is always there
 * @param young the part of that heap in which objects are made
 * @param buffers Arrow batches: in flight, cached, and held shuffle output until it goes to disk
 * @param kernel shared among the running tasks
 */
public record MemoryLayout(DataSize ownHeap, DataSize young, DataSize buffers, DataSize kernel) {
    public static final DataSize SMALLEST_EXECUTOR = DataSize.ofMebibytes(768);

    /** With less, a task's kernel has no room to spill from. */
    public static final DataSize SMALLEST_KERNEL = DataSize.ofMebibytes(120);

    private static final DataSize BASE_HEAP = DataSize.ofMebibytes(64);
    private static final DataSize BASE_MARGIN = DataSize.ofMebibytes(176);
    private static final double YOUNG_SHARE = 0.6;
    private static final double LENT_SHARE = 0.45;

    public static MemoryLayout of(DataSize executorMemory) {
        DataSize shared = executorMemory.minus(BASE_HEAP).minus(BASE_MARGIN);
        DataSize ownHeap = BASE_HEAP.plus(shared.times(0.05));
        return new MemoryLayout(ownHeap, ownHeap.times(YOUNG_SHARE), shared.times(0.22), shared.times(0.62));
    }

    /** The most of the kernel's memory that the heap may take. */
    public DataSize loan() {
        return kernel.times(LENT_SHARE);
    }

    /** The Java heap at its largest. */
    public DataSize heap() {
        return ownHeap.plus(loan());
    }

    /** The JVM flags that give an executor this heap. */
    public List<String> heapOptions() {
        return List.of("-Xms" + ownHeap.bytes(), "-Xmn" + young.bytes(), "-Xmx" + heap().bytes());
    }
}
