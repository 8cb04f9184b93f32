package dev.pintail.executor.kernel;

import java.nio.file.Path;
import java.sql.SQLException;
import org.duckdb.DuckDBConnection;

/**
 * A configured instance of the kernel, which one {@link Kernel} uses at a time.
 *
 * @param spillFolder made by the kernel if it has to spill, and removed when it closes
 */
record Instance(DuckDBConnection connection, JavaFunctions functions, KernelSettings settings, Path spillFolder) {
    void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw new IllegalStateException("The kernel could not be closed", e);
        }
    }
}
