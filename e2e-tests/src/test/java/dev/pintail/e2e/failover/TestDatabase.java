package dev.pintail.e2e.failover;

import dev.pintail.e2e.support.Requirements;
import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;

/** A new database on the tests' PostgreSQL, which closing drops. */
public final class TestDatabase implements AutoCloseable {
    private final String server = Requirements.variable("PINTAIL_TEST_DATABASE_URL");
    private final String name = "test_" + UUID.randomUUID().toString().replace("-", "");

    public TestDatabase() throws SQLException {
        execute("CREATE DATABASE " + name);
    }

    /** As PostgreSQL's own programs take it. */
    public URI url() {
        URI first = URI.create(server.substring("jdbc:".length()));
        return first.resolve("/" + name + "?" + first.getRawQuery());
    }

    @Override
    public void close() throws SQLException {
        execute("DROP DATABASE " + name + " WITH (FORCE)");
    }

    private void execute(String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(server);
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
