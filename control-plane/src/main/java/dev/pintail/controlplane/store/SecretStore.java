package dev.pintail.controlplane.store;

import dev.pintail.protocol.secret.SecretName;
import dev.pintail.protocol.secret.SecretStatus;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Each tenant's secrets, with values that are already encrypted. */
public final class SecretStore {
    private final Database database;

    public SecretStore(Database database) {
        this.database = database;
    }

    public void put(String tenant, SecretName name, String sealed, Instant now) {
        database.update(
                "INSERT INTO secrets (tenant, name, sealed, updated) VALUES (?, ?, ?, ?) ON CONFLICT (tenant, name) DO UPDATE SET sealed = excluded.sealed, updated = excluded.updated",
                tenant,
                name.text(),
                sealed,
                now);
    }

    public Optional<String> find(String tenant, SecretName name) {
        return database
                .query(
                        row -> row.getString(1),
                        "SELECT sealed FROM secrets WHERE tenant = ? AND name = ?",
                        tenant,
                        name.text())
                .stream()
                .findFirst();
    }

    /** In the order of their names, whatever the database's collation. */
    public List<SecretStatus> list(String tenant) {
        return database
                .query(
                        row -> new SecretStatus(
                                new SecretName(row.getString(1)),
                                Instant.EPOCH.plus(row.getLong(2), ChronoUnit.MICROS)),
                        "SELECT name, updated FROM secrets WHERE tenant = ?",
                        tenant)
                .stream()
                .sorted(Comparator.comparing(secret -> secret.name().text()))
                .toList();
    }

    public void delete(String tenant, SecretName name) {
        database.update("DELETE FROM secrets WHERE tenant = ? AND name = ?", tenant, name.text());
    }
}
