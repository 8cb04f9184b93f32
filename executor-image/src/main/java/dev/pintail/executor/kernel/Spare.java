package dev.pintail.executor.kernel;

import dev.pintail.protocol.type.DataSize;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;

/** An instance of the kernel that is open, and not yet locked to any task's settings. */
record Spare(DuckDBConnection connection, DataSize memory) {
    private static final String SESSION = """
            SET TimeZone = 'UTC';
            SET Calendar = 'gregorian';
            SET parquet_metadata_cache = true;
            SET custom_profiling_settings = '%s';
            SET enable_profiling = 'no_output'""".formatted(Peaks.PROFILING);

    static Spare open(DataSize memory) {
        Properties options = new Properties();
        options.setProperty(DuckDBDriver.JDBC_STREAM_RESULTS, "true");
        options.setProperty("threads", "1");
        options.setProperty("memory_limit", memory.bytes() + " bytes");
        options.setProperty("autoinstall_known_extensions", "false");
        options.setProperty("autoload_known_extensions", "false");
        options.setProperty("enable_external_file_cache", "false");
        try {
            DuckDBConnection connection = DuckDBConnection.newConnection("jdbc:duckdb:", false, null, options);
            execute(connection, SESSION);
            return new Spare(connection, memory);
        } catch (SQLException e) {
            throw new IllegalStateException("The kernel could not be opened", e);
        }
    }

    /** Setting a limit, even the same one, gives the system back the freed pages that the next query would have used. */
    void limitTo(DataSize limit) throws SQLException {
        if (!limit.equals(memory)) {
            execute(connection, "SET memory_limit = '" + limit.bytes() + " bytes'");
        }
    }

    private static void execute(DuckDBConnection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
