package dev.pintail.connectors.jdbc;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.secret.SecretValues;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import org.postgresql.PGConnection;

/** One transaction, on a connection that is opened when it is first needed. Closing rolls back what was not committed. */
final class Link implements AutoCloseable {
    private final Address address;
    private final SecretValues secrets;
    private volatile @Nullable Connection connection;
    private volatile boolean cancelled;

    Link(Address address, SecretValues secrets) {
        this.address = address;
        this.secrets = secrets;
    }

    static String quote(String identifier) {
        return '"' + identifier.replace("\"", "\"\"") + '"';
    }

    Connection connection() throws SQLException {
        Connection open = connection;
        if (open == null) {
            open = new Driver().connect(address.url(), properties());
            if (open == null) {
                throw Address.invalid("The option 'url' has a port or a database's name that cannot be read");
            }
            connection = open;
            open.setAutoCommit(false);
            // The driver would use the executor's zone. Each statement must see what was committed while it waited for
            // a lock.
            execute("SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SET LOCAL TIME ZONE 'UTC'"
                    + (address.queryTimeout().isZero()
                            ? ""
                            : "; SET LOCAL statement_timeout = "
                                    + address.queryTimeout().toMillis()));
        }
        if (cancelled) {
            throw new PintailException(ErrorCode.CANCELLED, "Cancelled while using " + address.url());
        }
        return open;
    }

    /** Returns the number of rows that the statement changed. */
    long execute(String sql) throws SQLException {
        try (Statement statement = connection().createStatement()) {
            statement.execute(sql);
            return statement.getLargeUpdateCount();
        }
    }

    /** A statement that is closed with the link, with these values bound. */
    PreparedStatement prepare(String sql, List<String> values) throws SQLException {
        PreparedStatement statement = connection().prepareStatement(sql);
        for (int position = 0; position < values.size(); position++) {
            statement.setString(position + 1, values.get(position));
        }
        return statement;
    }

    /** The values in a query's first column that are not null. */
    List<String> texts(String sql, String... values) throws SQLException {
        try (PreparedStatement statement = prepare(sql, List.of(values));
                ResultSet rows = statement.executeQuery()) {
            List<String> texts = new ArrayList<>();
            while (rows.next()) {
                Optional.ofNullable(rows.getString(1)).ifPresent(texts::add);
            }
            return texts;
        }
    }

    /** Stops the server's work and breaks the connection, without waiting. Any thread may call this. */
    void cancel() {
        cancelled = true;
        Connection open = connection;
        if (open != null) {
            Thread.startVirtualThread(() -> breakOff(open));
        }
    }

    /** Sorts a failure by its SQLSTATE into those that another attempt may not meet, and the user's. */
    PintailException failure(SQLException cause) {
        String state = Objects.requireNonNullElse(cause.getSQLState(), "XX000");
        ErrorCode code = switch (state) {
            case "08004", "42501" -> ErrorCode.ACCESS_DENIED;
            case "42P01", "3D000", "3F000" -> ErrorCode.UNKNOWN_TABLE;
            case "42703" -> ErrorCode.UNKNOWN_COLUMN;
            case "57014", "55P03" -> ErrorCode.TIMED_OUT;
            default ->
                switch (state.substring(0, 2)) {
                    case "28" -> ErrorCode.ACCESS_DENIED;
                    case "22", "23" -> ErrorCode.INVALID_VALUE;
                    case "08", "40", "53", "57", "58" -> ErrorCode.STORAGE_UNAVAILABLE;
                    default -> ErrorCode.INVALID_QUERY;
                };
        };
        // A position would be one in a statement that the user did not write.
        String reason = String.valueOf(cause.getMessage())
                .replaceAll("\\s+Position: \\d+", "")
                .replaceFirst("^(ERROR|FATAL): ", "");
        return new PintailException(
                cancelled ? ErrorCode.CANCELLED : code, "PostgreSQL at " + address.url() + ": " + reason);
    }

    @Override
    public void close() {
        try (Connection _ = connection) {
            connection = null;
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private static void breakOff(Connection open) {
        try {
            try {
                open.unwrap(PGConnection.class).cancelQuery();
            } finally {
                open.abort(Runnable::run);
            }
        } catch (SQLException ignored) {
            // It has been closed already.
        }
    }

    /** Left alone, the driver would look for a password, a ticket and certificates among the executor's files. */
    private Properties properties() {
        Properties properties = new Properties();
        properties.setProperty("ApplicationName", "Pintail");
        properties.setProperty("tcpKeepAlive", "true");
        properties.putAll(address.properties());
        properties.setProperty(
                "password", address.password().map(secrets::value).orElse(""));
        properties.setProperty("gssEncMode", "disable");
        properties.setProperty("jaasLogin", "false");
        properties.setProperty(
                "sslfactory",
                verifies() ? "org.postgresql.ssl.DefaultJavaSSLFactory" : "org.postgresql.ssl.NonValidatingFactory");
        return properties;
    }

    private boolean verifies() {
        String mode = address.properties().get("sslmode");
        String ssl = address.properties().get("ssl");
        return mode != null
                ? mode.toLowerCase(Locale.ROOT).startsWith("verify")
                : ssl != null && (ssl.isEmpty() || Boolean.parseBoolean(ssl));
    }
}
