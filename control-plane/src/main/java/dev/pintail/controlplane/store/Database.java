package dev.pintail.controlplane.store;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool;
import dev.pintail.controlplane.home.Home;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.io.IOException;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.flywaydb.core.Flyway;
import org.jspecify.annotations.Nullable;

/** A migrated database. Each call is a transaction of its own, and is durable once it returns. */
public final class Database implements AutoCloseable {
    /** The version of the newest migration. */
    static final String SCHEMA_VERSION = "5";

    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final int POSTGRESQL_CONNECTIONS = 8;

    /** A server that vanishes, as in a failover, never hangs up, and the driver would wait for its answer for ever. */
    private static final Duration LONGEST_SILENCE = Duration.ofMinutes(2);

    private final HikariDataSource pool;

    private Database(HikariConfig config) {
        config.setMinimumIdle(1);
        config.setConnectionTimeout(PATIENCE.toMillis());
        try {
            pool = new HikariDataSource(config);
        } catch (HikariPool.PoolInitializationException e) {
            throw unavailable(Objects.requireNonNullElse(e.getCause(), e));
        }
    }

    /** Opens the home's SQLite file, which other services may have open too. */
    public static Database sqlite(Home home) throws IOException {
        // Flyway takes no lock on SQLite, and two connections cannot both switch a new file to write-ahead logging.
        return home.exclusively(() -> {
            HikariConfig config = new HikariConfig();
            config.setDriverClassName("org.sqlite.JDBC");
            config.setJdbcUrl("jdbc:sqlite:" + home.database().toUri());
            config.addDataSourceProperty("journal_mode", "WAL");
            config.addDataSourceProperty("synchronous", "FULL");
            config.addDataSourceProperty("foreign_keys", "true");
            config.addDataSourceProperty("busy_timeout", Long.toString(PATIENCE.toMillis()));
            config.setMaximumPoolSize(1);
            return new Database(config).migrated();
        });
    }

    /** Connects to the PostgreSQL database at a JDBC URL. */
    public static Database postgresql(String url) {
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
        config.setMaximumPoolSize(POSTGRESQL_CONNECTIONS);
        return new Database(config).migrated();
    }

    /** A connection for a session of its own, which the caller closes. */
    Connection connectOutsidePool() {
        try {
            return Objects.requireNonNull(
                    new org.postgresql.Driver().connect(pool.getJdbcUrl(), pool.getDataSourceProperties()),
                    "Not a database on PostgreSQL");
        } catch (SQLException e) {
            throw unavailable(e);
        }
    }

    /** Runs a statement and returns the number of rows that it changed. */
    int update(String sql, @Nullable Object... parameters) {
        try (Connection connection = pool.getConnection();
                PreparedStatement statement = connection.prepareStatement(sql)) {
            return bind(statement, parameters).executeUpdate();
        } catch (SQLException e) {
            throw unavailable(e);
        }
    }

    /** Makes all of the changes, in order, or none of them. */
    void commit(Change... changes) {
        try (Connection connection = pool.getConnection()) {
            connection.setAutoCommit(false);
            for (Change change : changes) {
                try (PreparedStatement statement = connection.prepareStatement(change.sql())) {
                    for (List<@Nullable Object> run : change.runs()) {
                        bind(statement, run.toArray()).addBatch();
                    }
                    statement.executeBatch();
                }
            }
            connection.commit();
        } catch (BatchUpdateException e) {
            // PostgreSQL's own message quotes the whole statement, with users' values.
            throw unavailable(Objects.requireNonNullElse(e.getNextException(), e));
        } catch (SQLException e) {
            throw unavailable(e);
        }
    }

    /** Runs a statement and, if it changes a row, a step. The row stays locked meanwhile, and unchanged if that fails. */
    void updateAlongWith(Runnable step, String sql, @Nullable Object... parameters) {
        // The pool rolls back a connection that is returned to it in mid-transaction.
        try (Connection connection = pool.getConnection();
                PreparedStatement statement = connection.prepareStatement(sql)) {
            connection.setAutoCommit(false);
            if (bind(statement, parameters).executeUpdate() > 0) {
                step.run();
            }
            connection.commit();
        } catch (SQLException e) {
            throw unavailable(e);
        }
    }

    <T> List<T> query(RowReader<T> reader, String sql, @Nullable Object... parameters) {
        try (Connection connection = pool.getConnection();
                PreparedStatement statement = connection.prepareStatement(sql);
                ResultSet rows = bind(statement, parameters).executeQuery()) {
            List<T> values = new ArrayList<>();
            while (rows.next()) {
                values.add(reader.read(rows));
            }
            return values;
        } catch (SQLException e) {
            throw unavailable(e);
        }
    }

    @Override
    public void close() {
        pool.close();
    }

    private Database migrated() {
        // Loading Flyway would be a large part of every embedded command's start.
        if (!isCurrent()) {
            Flyway.configure().dataSource(pool).load().migrate();
        }
        return this;
    }

    private boolean isCurrent() {
        try {
            return query(row -> "" + row.getString(1), "SELECT version FROM flyway_schema_history WHERE success")
                    .contains(SCHEMA_VERSION);
        } catch (PintailException noHistoryYet) {
            return false;
        }
    }

    /** A time is bound as it is stored, in microseconds since 1970. */
    private static PreparedStatement bind(PreparedStatement statement, @Nullable Object[] parameters)
            throws SQLException {
        for (int index = 0; index < parameters.length; index++) {
            Object value = parameters[index];
            statement.setObject(
                    index + 1, value instanceof Instant time ? ChronoUnit.MICROS.between(Instant.EPOCH, time) : value);
        }
        return statement;
    }

    static PintailException unavailable(Throwable cause) {
        return new PintailException(
                ErrorCode.SERVICE_UNAVAILABLE, "Cannot use the job database: " + cause.getMessage(), cause);
    }

    @FunctionalInterface
    interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }
}
