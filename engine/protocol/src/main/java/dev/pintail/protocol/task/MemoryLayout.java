package dev.pintail.protocol.task;

import dev.pintail.protocol.type.DataSize;

/**
 * The one formula that divides an executor's memory. What is left over is margin, for the JVM's own needs and for what
 * the kernel does not count.
 *
 * @param heap the Java heap
 * @param buffers Arrow batches: in flight, and held shuffle output until it goes to disk
 * @param kernel shared among the running tasks
 */
public record MemoryLayout(DataSize heap, DataSize buffers, DataSize kernel) {
    public static final DataSize SMALLEST_EXECUTOR = DataSize.ofMebibytes(768);

    private static final DataSize BASE_HEAP = DataSize.ofMebibytes(64);
    private static final DataSize BASE_MARGIN = DataSize.ofMebibytes(176);

    public static MemoryLayout of(DataSize executorMemory) {
        DataSize shared = executorMemory.minus(BASE_HEAP).minus(BASE_MARGIN);
        return new MemoryLayout(BASE_HEAP.plus(shared.times(0.05)), shared.times(0.22), shared.times(0.62));
    }
}
