package dev.pintail.controlplane.store;

import dev.pintail.protocol.access.ApiKey;
import dev.pintail.protocol.access.Role;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Every API key that there has been, with the hash of its secret. */
public final class ApiKeyStore {
    private static final String SELECT_KEYS =
            "SELECT id, name, tenant, role, creator, created, expires, revoked FROM api_keys ";

    private final Database database;

    public ApiKeyStore(Database database) {
        this.database = database;
    }

    public void add(ApiKey key, String hash) {
        database.update(
                "INSERT INTO api_keys (id, hash, name, tenant, role, creator, created, expires) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                key.id(),
                hash,
                key.name(),
                key.tenant(),
                key.role().name(),
                key.creator(),
                key.created(),
                key.expires());
    }

    /** Oldest first. */
    public List<ApiKey> all() {
        return database.query(ApiKeyStore::key, SELECT_KEYS + "ORDER BY created, id");
    }

    public Optional<ApiKey> withId(String id) {
        return database.query(ApiKeyStore::key, SELECT_KEYS + "WHERE id = ?", id).stream()
                .findFirst();
    }

    public Optional<ApiKey> withHash(String hash) {
        return database.query(ApiKeyStore::key, SELECT_KEYS + "WHERE hash = ?", hash).stream()
                .findFirst();
    }

    public void revoke(String id, Instant time) {
        database.update("UPDATE api_keys SET revoked = ? WHERE id = ? AND revoked IS NULL", time, id);
    }

    private static ApiKey key(ResultSet row) throws SQLException {
        return new ApiKey(
                row.getString("id"),
                row.getString("name"),
                row.getString("tenant"),
                Role.valueOf(row.getString("role")),
                row.getString("creator"),
                Times.of(row, "created"),
                Times.orNull(row, "expires"),
                Times.orNull(row, "revoked"));
    }
}
