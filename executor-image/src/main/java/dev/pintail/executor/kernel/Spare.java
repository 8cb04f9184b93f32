package dev.pintail.executor.kernel;

import dev.pintail.protocol.type.DataSize;
import java.sql.SQLException;
import java.util.Properties;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;

/** An instance of the kernel that is open, and not yet locked to any task's settings. */
record Spare(Connections connections, DataSize memory) {
    private static final String FOR_INSTANCE = """
            SET GLOBAL TimeZone = 'UTC';
            SET GLOBAL Calendar = 'gregorian';
            SET GLOBAL parquet_metadata_cache = true""";

    private static final String FOR_CONNECTION = """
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
            Connections connections =
                    new Connections(DuckDBConnection.newConnection("jdbc:duckdb:", false, null, options));
            connections.executeOnce(FOR_INSTANCE);
            connections.executeOnEach(FOR_CONNECTION);
            return new Spare(connections, memory);
        } catch (SQLException e) {
            throw new IllegalStateException("The kernel could not be opened", e);
        }
    }

    /** Setting a limit, even the same one, gives the system back the freed pages that the next query would have used. */
    void limitTo(DataSize limit) throws SQLException {
        if (!limit.equals(memory)) {
            connections.executeOnce("SET memory_limit = '" + limit.bytes() + " bytes'");
        }
    }
}
