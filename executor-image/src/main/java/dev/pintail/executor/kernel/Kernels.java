package dev.pintail.executor.kernel;

import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.Properties;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.arrow.memory.BufferAllocator;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;

/** Opens kernels ahead of the tasks that will use them, because opening one takes longer than a small task does. */
public final class Kernels implements AutoCloseable {
    private static final String SESSION = """
            SET TimeZone = 'UTC';
            SET Calendar = 'gregorian';
            SET parquet_metadata_cache = true;
            SET custom_profiling_settings = '%s';
            SET enable_profiling = 'no_output'""".formatted(Peaks.PROFILING);

    private final ExecutorService opener = Executors.newCachedThreadPool(
            Thread.ofPlatform().name("kernel-opener").daemon().factory());
    private final Queue<CompletableFuture<DuckDBConnection>> spares = new ArrayDeque<>();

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

    /** A kernel that nothing has used. */
    public Kernel take(BufferAllocator allocator) {
        return new Kernel(replaceSpare().join(), allocator);
    }

    /** Waits for the kernels that are opening, so that none is running native code when the process ends. */
    @Override
    public synchronized void close() {
        opener.close();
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
