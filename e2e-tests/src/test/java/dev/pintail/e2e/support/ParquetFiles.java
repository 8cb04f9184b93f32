package dev.pintail.e2e.support;

import dev.pintail.protocol.stage.KernelSql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;

/** Makes input files without Pintail's help. */
public final class ParquetFiles {
    private ParquetFiles() {}

    /** Writes the result of a DuckDB query, uncompressed, as a new file in the folder. */
    public static Path write(Path folder, String query) throws SQLException {
        Path file = folder.resolve(UUID.randomUUID() + ".parquet");
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duckDb.createStatement()) {
            statement.execute(
                    "COPY (%s) TO %s (COMPRESSION uncompressed)".formatted(query, KernelSql.string(file.toString())));
        }
        return file;
    }
}
