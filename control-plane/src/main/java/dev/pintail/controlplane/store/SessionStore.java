package dev.pintail.controlplane.store;

import java.time.Instant;
import java.util.UUID;

/** The open sessions. The results that a session keeps carry its expiry, so each change here changes theirs. */
public final class SessionStore {
    private final Database database;

    public SessionStore(Database database) {
        this.database = database;
    }

    /** Opens or renews a session. Results that have expired by now stay so. */
    public void renew(UUID id, String owner, Instant now, Instant expires) {
        database.update(
                "INSERT INTO sessions (id, owner, expires) VALUES (?, ?, ?) ON CONFLICT (id) DO UPDATE SET owner = excluded.owner, expires = excluded.expires",
                id.toString(),
                owner,
                expires);
        database.update(
                "UPDATE jobs SET result_expires = ? WHERE session = ? AND result_expires > ?",
                expires,
                id.toString(),
                now);
    }

    public boolean isOpen(UUID id, Instant now) {
        return !database.query(
                        row -> row.getString(1),
                        "SELECT id FROM sessions WHERE id = ? AND expires > ?",
                        id.toString(),
                        now)
                .isEmpty();
    }

    /** Ends a session, if it is open, and makes its results expire. */
    public void end(UUID id) {
        database.update("DELETE FROM sessions WHERE id = ?", id.toString());
        database.update("UPDATE jobs SET result_expires = 0 WHERE session = ? AND result_expires > 0", id.toString());
    }

    /** Ends the sessions that were last renewed through a service. */
    public void endAllOf(String owner) {
        database.query(row -> UUID.fromString(row.getString(1)), "SELECT id FROM sessions WHERE owner = ?", owner)
                .forEach(this::end);
    }

    public void forgetLapsed(Instant now) {
        database.update("DELETE FROM sessions WHERE expires <= ?", now);
    }
}
