package dev.pintail.executor.kernel;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.duckdb.DuckDBConnection;

/**
 * A configured instance of the kernel, which one {@link Kernel} uses at a time.
 *
 * @param spillFolder made by the kernel if it has to spill, and removed when it closes
 */
record Instance(
        DuckDBConnection connection,
        JavaFunctions functions,
        KernelSettings settings,
        ReadableFiles files,
        Path spillFolder) {
    /** A folder to write in belongs to one attempt, so no later query has a use for an instance with one. */
    boolean canWrite() {
        return !settings.outputs().isEmpty();
    }

    /** Whether it has so little left of its query, in footers and on disk, that it may stay open. */
    boolean canIdle() {
        return files.areFew() && !Files.exists(spillFolder);
    }

    void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw new IllegalStateException("The kernel could not be closed", e);
        }
    }
}
