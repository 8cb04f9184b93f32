package dev.pintail.controlplane.store;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;

/** A schema of its own in the tests' PostgreSQL. Without one, asking for it skips the test. */
final class TestSchema implements AutoCloseable {
    private final String url = System.getenv().getOrDefault("PINTAIL_TEST_DATABASE_URL", "");
    private final String name = "test_" + UUID.randomUUID().toString().replace("-", "");

    TestSchema() throws SQLException {
        assumeTrue(!url.isEmpty(), "PINTAIL_TEST_DATABASE_URL is not set");
        execute("CREATE SCHEMA " + name);
    }

    Database connect() {
        return connect("");
    }

    /** Connects in a way that {@link #disconnect} can find by the label. */
    Database connect(String label) {
        return Database.postgresql(
                url + (url.contains("?") ? "&" : "?") + "currentSchema=" + name + "&ApplicationName=" + name + label);
    }

    /** Has the server hang up on the connection that holds a lock, and waits until it has. */
    void disconnect(String label) throws SQLException {
        execute("SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity JOIN pg_locks USING (pid)"
                + " WHERE locktype = 'advisory' AND application_name = '" + name + label + "'");
    }

    @Override
    public void close() throws SQLException {
        execute("DROP SCHEMA " + name + " CASCADE");
    }

    private void execute(String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
