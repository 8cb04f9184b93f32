package dev.pintail.controlplane.store;

import dev.pintail.controlplane.tls.InternalAddress;
import dev.pintail.protocol.json.Json;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The row in PostgreSQL that says which replica leads, as one replica uses it. It has a connection of its own, so it
 * waits behind no other work, and it tells the database whether the server answers.
 *
 * <p>Once a lease is open, its database takes writes only while this replica holds it. Each write shares a lock on the
 * row's term until it commits, and taking the lease changes the term. So no write of one leader follows the start of
 * the next.
 */
public final class Lease implements AutoCloseable {
    /** Short enough that after an outage the leader is back before its followers have lost patience. */
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(3);

    private static final String TAKE = """
            UPDATE lease SET term = term + 1, owner = ?, address = ?
            WHERE id IN (SELECT id FROM lease WHERE term = ? AND beat = ? FOR UPDATE SKIP LOCKED)""";

    /** Only a fenced write holds the table in this mode alone. A rival that is taking the lease holds two. */
    private static final String END_WRITES = """
            SELECT pg_terminate_backend(pid) FROM pg_locks
            WHERE relation = 'lease'::regclass
                AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
                AND EXISTS (SELECT FROM lease WHERE term = ? AND beat = ?)
            GROUP BY pid HAVING count(*) = 1 AND min(mode) = 'RowShareLock'""";

    private final String self = UUID.randomUUID().toString();
    private final Database database;
    private @Nullable Connection connection;

    /** How the lease stands. It changes with each beat. */
    public sealed interface State {
        /** Nobody holds it. */
        record Free(long term, long beat) implements State {}

        /** Another replica holds it, which may have died. */
        record Theirs(long term, long beat, InternalAddress leader) implements State {}

        /** This replica holds it. */
        record Ours(long term, long beat) implements State {}

        long term();

        long beat();
    }

    private Lease(Database database) {
        this.database = database;
    }

    public static Lease open(Database database) {
        Lease lease = new Lease(database);
        database.fenceWith(lease::lockIfHeld);
        return lease;
    }

    public State read() {
        Optional<State> found = run(
                statement -> {
                    ResultSet row = statement.executeQuery();
                    return row.next() ? Optional.of(state(row)) : Optional.empty();
                },
                "SELECT term, beat, owner, address FROM lease");
        if (found.isPresent()) {
            return found.get();
        }
        // No migration adds the row, so that a backup can leave it out.
        run(PreparedStatement::execute, "INSERT INTO lease (id, term, beat) VALUES (1, 0, 0) ON CONFLICT DO NOTHING");
        return read();
    }

    /**
     * Takes the lease if it still stands as it was seen. If the old leader is frozen in the middle of a write, this
     * ends that write instead, and the next try succeeds.
     */
    public void tryToTake(State seen, InternalAddress address) {
        if (run(PreparedStatement::executeUpdate, TAKE, self, Json.write(address), seen.term(), seen.beat()) == 0) {
            run(PreparedStatement::execute, END_WRITES, seen.term(), seen.beat());
        }
    }

    /** Shows that this replica is alive, and says whether it still holds the lease. */
    public boolean beat() {
        return run(PreparedStatement::executeUpdate, "UPDATE lease SET beat = beat + 1 WHERE owner = ?", self) > 0;
    }

    /** Frees the lease, if this replica holds it. */
    public void release() {
        run(PreparedStatement::execute, "UPDATE lease SET owner = NULL, address = NULL WHERE owner = ?", self);
    }

    @Override
    public synchronized void close() {
        Connections.abort(connection);
        connection = null;
    }

    /** A replica holds at most one term in its life, so its name stands for that term, even in a restored database. */
    private boolean lockIfHeld(Connection writer) throws SQLException {
        try (PreparedStatement statement =
                writer.prepareStatement("SELECT 1 FROM lease WHERE owner = ? FOR KEY SHARE")) {
            return Database.bind(statement, self).executeQuery().next();
        }
    }

    private State state(ResultSet row) throws SQLException {
        long term = row.getLong("term");
        long beat = row.getLong("beat");
        String owner = row.getString("owner");
        if (owner == null) {
            return new State.Free(term, beat);
        }
        return owner.equals(self)
                ? new State.Ours(term, beat)
                : new State.Theirs(term, beat, Json.read(row.getString("address"), InternalAddress.class));
    }

    private synchronized <T> T run(Use<T> use, String sql, Object... parameters) {
        try {
            if (connection == null) {
                connection = database.connectOutsidePool(LONGEST_SILENCE);
            }
            try (PreparedStatement statement = connection.prepareStatement(sql)) {
                T result = use.of(Database.bind(statement, parameters));
                database.answered();
                return result;
            }
        } catch (SQLException e) {
            close();
            database.fellSilent(e);
            throw Database.unavailable(e);
        }
    }

    private interface Use<T> {
        T of(PreparedStatement statement) throws SQLException;
    }
}
