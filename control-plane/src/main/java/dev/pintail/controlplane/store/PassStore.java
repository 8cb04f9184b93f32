package dev.pintail.controlplane.store;

import dev.pintail.protocol.json.Json;
import java.time.Instant;
import java.util.Optional;

/** Sign-ins and tickets, each a document under the hash of its secret. */
public final class PassStore {
    /** Past this a holder's oldest go, so that no one can fill the table or end another's sign-in. */
    static final int MOST_FOR_A_HOLDER = 1000;

    private final Database database;

    public PassStore(Database database) {
        this.database = database;
    }

    /** Adds a pass, and deletes those that have expired. */
    public void add(String hash, String holder, Object document, Instant now, Instant expires) {
        database.commit(
                Change.of("DELETE FROM passes WHERE expires <= ?", now),
                Change.of(
                        "DELETE FROM passes WHERE holder = ? AND issued <= (SELECT issued FROM passes WHERE holder = ? ORDER BY issued DESC LIMIT 1 OFFSET ?)",
                        holder,
                        holder,
                        MOST_FOR_A_HOLDER - 1),
                Change.of(
                        "INSERT INTO passes (hash, holder, issued, expires, document) VALUES (?, ?, ?, ?, ?)",
                        hash,
                        holder,
                        now,
                        expires,
                        Json.write(document)));
    }

    public <T> Optional<T> find(String hash, Instant now, Class<T> type) {
        return database
                .query(
                        row -> Json.read(row.getString(1), type),
                        "SELECT document FROM passes WHERE hash = ? AND expires > ?",
                        hash,
                        now)
                .stream()
                .findFirst();
    }

    /** Says whether the pass was there, which of several that delete one only one is told. */
    public boolean delete(String hash) {
        return database.update("DELETE FROM passes WHERE hash = ?", hash) > 0;
    }
}
