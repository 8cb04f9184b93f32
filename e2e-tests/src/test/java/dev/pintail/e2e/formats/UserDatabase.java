package dev.pintail.e2e.formats;

import dev.pintail.e2e.support.Requirements;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.UUID;

/** A user of the tests' PostgreSQL, with a password and a schema of its own, which closing drops. */
final class UserDatabase implements AutoCloseable {
    private final String server = Requirements.variable("PINTAIL_TEST_DATABASE_URL");
    private final String user = "user_" + UUID.randomUUID().toString().replace("-", "");
    private final String password = "hunter" + UUID.randomUUID();
    private final Connection connection;

    UserDatabase() throws SQLException {
        administer("CREATE USER " + user + " PASSWORD '" + password + "'; CREATE SCHEMA AUTHORIZATION " + user);
        connection = connect();
    }

    String url() {
        return server.replaceFirst("\\?.*", "");
    }

    String user() {
        return user;
    }

    String password() {
        return password;
    }

    Properties properties() {
        Properties properties = new Properties();
        properties.setProperty("user", user);
        properties.setProperty("password", password);
        return properties;
    }

    Connection connect() throws SQLException {
        return DriverManager.getConnection(url(), properties());
    }

    void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** A query's first column. */
    List<String> texts(String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            List<String> texts = new ArrayList<>();
            while (rows.next()) {
                texts.add(rows.getString(1));
            }
            return texts;
        }
    }

    List<String> tables() throws SQLException {
        return texts("SELECT tablename FROM pg_tables WHERE schemaname = user ORDER BY 1");
    }

    @Override
    public void close() throws SQLException {
        connection.close();
        administer("DROP OWNED BY " + user + " CASCADE; DROP USER " + user);
    }

    private void administer(String sql) throws SQLException {
        try (Connection admin = DriverManager.getConnection(server);
                Statement statement = admin.createStatement()) {
            statement.execute(sql);
        }
    }
}
