package dev.pintail.controlplane.store;

import com.zaxxer.hikari.HikariConfig;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Objects;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** How each kind of database is connected to, and how long it is waited for. */
final class Connections {
    private static final Duration SQLITE_PATIENCE = Duration.ofSeconds(30);
    private static final int POSTGRESQL_CONNECTIONS = 8;

    /** A server that vanishes, as in a failover, never hangs up, and the driver would wait for its answer for ever. */
    private static final Duration LONGEST_SILENCE = Duration.ofMinutes(2);

    /** How long a request waits for a connection to PostgreSQL before it is refused. */
    private static final Duration CONNECTION_WAIT = Duration.ofSeconds(5);

    private static final Duration LONGEST_LOGIN = Duration.ofSeconds(15);

    /** Without these, a transaction whose connection the network has lost would keep its locks for two hours. */
    private static final String DROP_WHEN_UNREACHABLE =
            "SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3";

    private Connections() {}

    static HikariConfig toSqlite(Path file) {
        HikariConfig config = new HikariConfig();
        config.setDriverClassName("org.sqlite.JDBC");
        config.setJdbcUrl("jdbc:sqlite:" + file.toUri());
        config.addDataSourceProperty("journal_mode", "WAL");
        config.addDataSourceProperty("synchronous", "FULL");
        config.addDataSourceProperty("foreign_keys", "true");
        config.addDataSourceProperty("busy_timeout", Long.toString(SQLITE_PATIENCE.toMillis()));
        config.setMaximumPoolSize(1);
        config.setConnectionTimeout(SQLITE_PATIENCE.toMillis());
        return config;
    }

    static HikariConfig toPostgresql(String url) {
        // Checked here, because the pool's complaint would quote the URL, password and all.
        if (org.postgresql.Driver.parseURL(url, null) == null) {
            throw new PintailException(
                    ErrorCode.INVALID_REQUEST,
                    "The database URL must have the form jdbc:postgresql://HOST:PORT/DATABASE?user=USER&password=PASSWORD");
        }
        HikariConfig config = new HikariConfig();
        config.setDriverClassName(org.postgresql.Driver.class.getName());
        config.setJdbcUrl(url);
        config.addDataSourceProperty("socketTimeout", Long.toString(LONGEST_SILENCE.toSeconds()));
        config.addDataSourceProperty("loginTimeout", Long.toString(LONGEST_LOGIN.toSeconds()));
        config.setConnectionInitSql(DROP_WHEN_UNREACHABLE);
        config.setMinimumIdle(1);
        config.setMaximumPoolSize(POSTGRESQL_CONNECTIONS);
        config.setConnectionTimeout(CONNECTION_WAIT.toMillis());
        return config;
    }

    /** A connection to PostgreSQL that is in no pool, which the caller closes. */
    static Connection open(String url, Duration longestSilence) throws SQLException {
        Properties properties = new Properties();
        properties.setProperty("connectTimeout", Long.toString(longestSilence.toSeconds()));
        properties.setProperty("socketTimeout", Long.toString(longestSilence.toSeconds()));
        properties.setProperty("loginTimeout", "0");
        Connection connection = Objects.requireNonNull(
                new org.postgresql.Driver().connect(url, properties), "Not a database on PostgreSQL");
        // The URL may have asked for another.
        connection.setNetworkTimeout(Runnable::run, (int) longestSilence.toMillis());
        return connection;
    }

    /** Drops a connection without waiting for its server. Any thread may call it. */
    static void abort(@Nullable Connection connection) {
        try {
            if (connection != null) {
                connection.abort(Runnable::run);
            }
        } catch (SQLException closed) {
            // That is what was wanted.
        }
    }
}
