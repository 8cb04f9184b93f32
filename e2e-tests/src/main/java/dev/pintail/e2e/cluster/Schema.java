package dev.pintail.e2e.cluster;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** A new PostgreSQL schema, which closing drops. */
public final class Schema implements AutoCloseable {
    private final String databaseUrl;
    private final String name;

    public Schema(String databaseUrl, String name) {
        this.databaseUrl = databaseUrl;
        this.name = name;
        execute("CREATE SCHEMA " + name);
    }

    public String url() {
        return databaseUrl + (databaseUrl.contains("?") ? "&" : "?") + "currentSchema=" + name;
    }

    @Override
    public void close() {
        execute("DROP SCHEMA " + name + " CASCADE");
    }

    private void execute(String sql) {
        try (Connection connection = DriverManager.getConnection(databaseUrl);
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
