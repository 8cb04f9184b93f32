package dev.pintail.executor.kernel;

import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.Deque;
import org.duckdb.DuckDBConnection;

/**
 * The connections to one instance, which are used in turn. A connection reports the highest {@link Peaks} of all its queries, so
 * it is replaced after a large one. They are all made beforehand, since no setting of theirs can be made under the lock.
 */
final class Connections {
    private static final int COUNT = 8;

    private final Deque<DuckDBConnection> open = new ArrayDeque<>();

    Connections(DuckDBConnection first) throws SQLException {
        open.add(first);
        while (open.size() < COUNT) {
            open.add(first.duplicate());
        }
    }

    DuckDBConnection current() {
        return open.getFirst();
    }

    /** The one that lasts as long as the instance. */
    DuckDBConnection last() {
        return open.getLast();
    }

    /** Moves on to the next connection, and returns false if there is none. */
    boolean advance() {
        if (open.size() == 1) {
            return false;
        }
        closeCurrent();
        return true;
    }

    /** Runs statements that bear on the whole instance. */
    void executeOnce(String sql) throws SQLException {
        execute(current(), sql);
    }

    void executeOnEach(String sql) throws SQLException {
        for (DuckDBConnection connection : open) {
            execute(connection, sql);
        }
    }

    /** Closes the instance. */
    void close() {
        while (!open.isEmpty()) {
            closeCurrent();
        }
    }

    private void closeCurrent() {
        try {
            open.removeFirst().close();
        } catch (SQLException e) {
            throw new IllegalStateException("The kernel could not be closed", e);
        }
    }

    private static void execute(DuckDBConnection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
