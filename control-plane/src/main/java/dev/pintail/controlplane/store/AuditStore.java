package dev.pintail.controlplane.store;

import dev.pintail.protocol.access.AuditEntry;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;

/** The audit log's entries. */
public final class AuditStore {
    private static final String COLUMNS = "number, recorded, actor, action, subject";

    private final Database database;

    public AuditStore(Database database) {
        this.database = database;
    }

    /** Gives the entry the next number. If another service takes that first, this throws. */
    public synchronized AuditEntry add(Instant time, String actor, String action, String subject) {
        long number = database.query(row -> row.getLong(1), "SELECT COALESCE(MAX(number), 0) + 1 FROM audit")
                .getFirst();
        database.update(
                "INSERT INTO audit (" + COLUMNS + ") VALUES (?, ?, ?, ?, ?)", number, time, actor, action, subject);
        return new AuditEntry(number, time, actor, action, subject);
    }

    public List<AuditEntry> newest(int limit, long before) {
        return database.query(
                AuditStore::entry,
                "SELECT " + COLUMNS + " FROM audit WHERE number < ? ORDER BY number DESC LIMIT ?",
                before,
                limit);
    }

    private static AuditEntry entry(ResultSet row) throws SQLException {
        return new AuditEntry(
                row.getLong("number"),
                Times.of(row, "recorded"),
                row.getString("actor"),
                row.getString("action"),
                row.getString("subject"));
    }
}
