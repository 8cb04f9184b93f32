package dev.pintail.controlplane.store;

import java.time.Instant;
import java.util.Map;
import java.util.UUID;

/** The open sessions. The results that a session keeps carry its expiry, so each change here changes theirs. */
public final class SessionStore {
    /** The jobs of a session. The cast keeps SQLite from reading all of the tenant's jobs by their index. */
    private static final String KEPT = "session = ? AND CAST(tenant AS TEXT) = ?";

    private final Database database;

    public SessionStore(Database database) {
        this.database = database;
    }

    /** Opens or renews a session. Results that have expired by now stay so. */
    public void renew(String tenant, UUID id, String owner, Instant now, Instant expires) {
        database.update(
                "INSERT INTO sessions (tenant, id, owner, expires) VALUES (?, ?, ?, ?) ON CONFLICT (tenant, id) DO UPDATE SET owner = excluded.owner, expires = excluded.expires",
                tenant,
                id.toString(),
                owner,
                expires);
        database.update(
                "UPDATE jobs SET result_expires = ? WHERE " + KEPT + " AND result_expires > ?",
                expires,
                id.toString(),
                tenant,
                now);
    }

    public boolean isOpen(String tenant, UUID id, Instant now) {
        return !database.query(
                        row -> row.getString(1),
                        "SELECT id FROM sessions WHERE tenant = ? AND id = ? AND expires > ?",
                        tenant,
                        id.toString(),
                        now)
                .isEmpty();
    }

    /** Ends a session, if it is open, and makes its results expire. */
    public void end(String tenant, UUID id) {
        database.update("DELETE FROM sessions WHERE tenant = ? AND id = ?", tenant, id.toString());
        database.update(
                "UPDATE jobs SET result_expires = 0 WHERE " + KEPT + " AND result_expires > 0", id.toString(), tenant);
    }

    /** Ends the sessions that were last renewed through a service. */
    public void endAllOf(String owner) {
        database.query(
                        row -> Map.entry(row.getString(1), UUID.fromString(row.getString(2))),
                        "SELECT tenant, id FROM sessions WHERE owner = ?",
                        owner)
                .forEach(session -> end(session.getKey(), session.getValue()));
    }

    public void forgetLapsed(Instant now) {
        database.update("DELETE FROM sessions WHERE expires <= ?", now);
    }
}
