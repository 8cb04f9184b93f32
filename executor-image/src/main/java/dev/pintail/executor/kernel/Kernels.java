package dev.pintail.executor.kernel;

import dev.pintail.protocol.stage.KernelSql;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.arrow.memory.BufferAllocator;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;

/**
 * Opens kernels ahead of the tasks that will use them, because opening one takes longer than a small task does. For the
 * same reason, one that cannot write and has held little serves again, for a query with the same settings whose files it may read.
 * To make that likely, a new one may also read what the last one could. An executor has one tenant, so those are its own.
 */
public final class Kernels implements AutoCloseable {
    private static final int MOST_IDLE = 6;

    private static final String SESSION = """
            SET TimeZone = 'UTC';
            SET Calendar = 'gregorian';
            SET parquet_metadata_cache = true;
            SET custom_profiling_settings = '%s';
            SET enable_profiling = 'no_output'""".formatted(Peaks.PROFILING);

    private final ExecutorService opener = Executors.newCachedThreadPool(
            Thread.ofPlatform().name("kernel-opener").daemon().factory());
    private final Queue<CompletableFuture<DuckDBConnection>> spares = new ArrayDeque<>();
    private final Deque<Instance> idle = new ArrayDeque<>();
    private final AtomicLong configured = new AtomicLong();
    private ReadableFiles recent = ReadableFiles.of(List.of());

    /** Starts to open this many kernels, without waiting. */
    public Kernels(int count) {
        for (int i = 0; i < count; i++) {
            openSpare();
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
                takeIdle(settings, needed).orElseGet(() -> configure(settings, withRecent(needed), scratch));
        Kernel kernel = new Kernel(instance, allocator, this::keep);
        kernel.execute("SET VARIABLE task = " + task);
        return kernel;
    }

    /** Waits for the kernels that are opening, so that none is running native code when the process ends. */
    @Override
    public synchronized void close() {
        opener.close();
        idle.forEach(Instance::close);
        idle.clear();
    }

    private synchronized Optional<Instance> takeIdle(KernelSettings settings, ReadableFiles needed) {
        Optional<Instance> match = idle.stream()
                .filter(instance ->
                        instance.settings().isLike(settings) && instance.files().include(needed))
                .findFirst();
        match.ifPresent(idle::remove);
        return match;
    }

    private synchronized ReadableFiles withRecent(ReadableFiles needed) {
        recent = needed.adding(recent);
        return recent;
    }

    private synchronized void keep(Instance instance) {
        idle.addFirst(instance);
        if (idle.size() > MOST_IDLE) {
            idle.removeLast().close();
        }
    }

    private Instance configure(KernelSettings settings, ReadableFiles files, Path scratch) {
        DuckDBConnection connection = replaceSpare().join();
        Path spillFolder = scratch.resolve("spill" + configured.incrementAndGet());
        Instance instance = new Instance(connection, new JavaFunctions(connection), settings, files, spillFolder);
        try (Statement statement = connection.createStatement()) {
            statement.execute(settings.reading(files.paths()).toSql(spillFolder));
            return instance;
        } catch (SQLException e) {
            instance.close();
            throw new IllegalStateException("The kernel could not be configured", e);
        }
    }

    private synchronized CompletableFuture<DuckDBConnection> oldestSpare() {
        return spares.element();
    }

    private synchronized CompletableFuture<DuckDBConnection> replaceSpare() {
        openSpare();
        return spares.remove();
    }

    private void openSpare() {
        spares.add(CompletableFuture.supplyAsync(Kernels::open, opener));
    }

    private static DuckDBConnection open() {
        Properties options = new Properties();
        options.setProperty(DuckDBDriver.JDBC_STREAM_RESULTS, "true");
        options.setProperty("threads", "1");
        options.setProperty("autoinstall_known_extensions", "false");
        options.setProperty("autoload_known_extensions", "false");
        options.setProperty("enable_external_file_cache", "false");
        try {
            DuckDBConnection connection = DuckDBConnection.newConnection("jdbc:duckdb:", false, null, options);
            try (Statement statement = connection.createStatement()) {
                statement.execute(SESSION);
            }
            return connection;
        } catch (SQLException e) {
            throw new IllegalStateException("The kernel could not be opened", e);
        }
    }
}
