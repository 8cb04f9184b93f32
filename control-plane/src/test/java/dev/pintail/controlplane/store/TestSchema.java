package dev.pintail.controlplane.store;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;

/** A schema of its own in the tests' PostgreSQL. Without one, asking for it skips the test. */
public final class TestSchema implements AutoCloseable {
    private final String url = System.getenv().getOrDefault("PINTAIL_TEST_DATABASE_URL", "");
    private final String name = "test_" + UUID.randomUUID().toString().replace("-", "");

    public TestSchema() throws SQLException {
        assumeTrue(!url.isEmpty(), "PINTAIL_TEST_DATABASE_URL is not set");
        execute("CREATE SCHEMA " + name);
    }

    public Database connect() {
        return Database.postgresql(
                url + (url.contains("?") ? "&" : "?") + "currentSchema=" + name + "&ApplicationName=" + name);
    }

    /** Has the server hang up on this schema's connections, and waits until it has. */
    public void disconnectAll() throws SQLException {
        execute("SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE application_name = '" + name
                + "'");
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
