package dev.pintail.controlplane.store;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Optional;
import org.postgresql.PGConnection;

/** A named PostgreSQL lock, held for as long as a connection of its own lasts. */
final class AdvisoryLock implements AutoCloseable {
    /** Without these, the lock of a machine that vanished would stay for two hours. */
    private static final String DROP_WHEN_UNREACHABLE =
            "SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3; SET tcp_user_timeout = '25s'";

    /** How often the holder asks whether the server is there, and how long it waits to be told. */
    private static final Duration PING = Duration.ofSeconds(5);

    /** Longer than the server takes to drop a lock of ours whose connection has gone silent. */
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final Connection connection;

    private AdvisoryLock(Connection connection) {
        this.connection = connection;
    }

    /** The SQL condition that nobody holds the lock with this name. If so, nobody can take it until the statement ends. */
    static String isFree(String name) {
        return "pg_try_advisory_xact_lock_shared(" + key(name) + ")";
    }

    /** Waits for a lock. */
    static AdvisoryLock acquire(Database database, String name) {
        return take(database, "SELECT TRUE FROM pg_advisory_lock(" + key("?") + ")", name)
                .orElseThrow();
    }

    /** Takes a lock, unless it is held. */
    static Optional<AdvisoryLock> tryAcquire(Database database, String name) {
        return take(database, "SELECT pg_try_advisory_lock(" + key("?") + ")", name);
    }

    /** Returns once the lock has been closed or may have been lost. */
    void awaitLoss() {
        try {
            do {
                // Nothing is ever notified, but this read fails as soon as the server hangs up.
                connection.unwrap(PGConnection.class).getNotifications((int) PING.toMillis());
            } while (connection.isValid((int) PING.toSeconds()));
        } catch (SQLException lost) {
            // This is what was waited for.
        }
    }

    /** Any thread may call it. */
    @Override
    public void close() {
        try {
            connection.abort(Runnable::run);
        } catch (SQLException e) {
            throw Database.unavailable(e);
        }
    }

    private static Optional<AdvisoryLock> take(Database database, String sql, String name) {
        AdvisoryLock lock = new AdvisoryLock(database.connectOutsidePool());
        boolean taken = false;
        try (Statement settings = lock.connection.createStatement();
                PreparedStatement request = lock.connection.prepareStatement(sql)) {
            lock.connection.setNetworkTimeout(Runnable::run, (int) PATIENCE.toMillis());
            settings.execute(DROP_WHEN_UNREACHABLE);
            request.setString(1, name);
            ResultSet answer = request.executeQuery();
            taken = answer.next() && answer.getBoolean(1);
            return taken ? Optional.of(lock) : Optional.empty();
        } catch (SQLException e) {
            throw Database.unavailable(e);
        } finally {
            if (!taken) {
                lock.close();
            }
        }
    }

    private static String key(String name) {
        return "hashtextextended(" + name + ", 0)";
    }
}
