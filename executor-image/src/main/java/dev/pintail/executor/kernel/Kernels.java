package dev.pintail.executor.kernel;

import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.task.MemoryLayout;
import dev.pintail.protocol.type.DataSize;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.arrow.memory.BufferAllocator;

/**
 * Opens kernels ahead of the tasks that will use them, because opening one takes longer than a small task does. For the
 * same reason, one that cannot write serves again, for a query with the same settings whose files it may read.
 * To make that likely, a new one may also read what the last one could. An executor has one tenant, so those are its own.
 */
public final class Kernels implements AutoCloseable {
    private final ExecutorService opener = Executors.newCachedThreadPool(
            Thread.ofPlatform().name("kernel-opener").daemon().factory());
    private final Queue<CompletableFuture<Spare>> spares = new ArrayDeque<>();
    private final IdleInstances idle = new IdleInstances();
    private final AtomicLong configured = new AtomicLong();
    private ReadableFiles recent = ReadableFiles.of(List.of());

    /** Starts to open this many kernels, without waiting. */
    public Kernels(int count) {
        for (int i = 0; i < count; i++) {
            openSpare(MemoryLayout.SMALLEST_KERNEL);
        }
    }

    /** Waits until a kernel has opened, and fails if none can. */
    public void awaitReady() {
        oldestSpare().join();
    }

    /**
     * A kernel that is locked to these settings.
     *
     * @param task the number that {@link KernelSql#TASK} gives
     * @param scratch an existing folder, in which kernels make their own to spill to
     */
    public Kernel take(KernelSettings settings, int task, Path scratch, BufferAllocator allocator) {
        ReadableFiles needed = ReadableFiles.of(settings.files());
        Instance instance =
                idle.take(settings, needed).orElseGet(() -> configure(settings, withRecent(needed), scratch));
        return new Kernel(instance, task, allocator, idle);
    }

    /** Gives the system back the memory that earlier queries have freed, and that is otherwise kept for the next. */
    public void releaseFreedMemory() {
        idle.releasePages();
    }

    /** Waits for the kernels that are opening, so that none is running native code when the process ends. */
    @Override
    public synchronized void close() {
        opener.close();
        idle.close();
    }

    private synchronized ReadableFiles withRecent(ReadableFiles needed) {
        recent = needed.adding(recent);
        return recent;
    }

    private Instance configure(KernelSettings settings, ReadableFiles files, Path scratch) {
        Spare spare = replaceSpare(settings.memory()).join();
        Connections connections = spare.connections();
        Path spillFolder = scratch.resolve("spill" + configured.incrementAndGet());
        Instance instance =
                new Instance(connections, new JavaFunctions(connections.last()), settings, files, spillFolder);
        try {
            spare.limitTo(settings.memory());
            connections.executeOnEach(settings.forConnection());
            connections.executeOnce(settings.reading(files.paths()).forInstance(spillFolder));
            return instance;
        } catch (SQLException e) {
            instance.close();
            throw new IllegalStateException("The kernel could not be configured", e);
        }
    }

    private synchronized CompletableFuture<Spare> oldestSpare() {
        return spares.element();
    }

    /** A later task is likely to have the same memory as this one. */
    private synchronized CompletableFuture<Spare> replaceSpare(DataSize memory) {
        openSpare(memory);
        return spares.remove();
    }

    private void openSpare(DataSize memory) {
        spares.add(CompletableFuture.supplyAsync(() -> Spare.open(memory), opener));
    }
}
