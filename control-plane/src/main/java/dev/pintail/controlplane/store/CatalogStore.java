package dev.pintail.controlplane.store;

import dev.pintail.protocol.catalog.QualifiedName;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.json.Json;
import dev.pintail.tables.store.Entries;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Each tenant's schemas, and the named things in them. */
public final class CatalogStore {
    private static final String ENTRY = "tenant = ? AND schema_name = ? AND family = ? AND name = ?";

    private final Database database;

    public CatalogStore(Database database) {
        this.database = database;
    }

    /**
     * A tenant's entries, as a job uses them. In the same transaction as a change, the receipt becomes the job's pending
     * output, so that whoever takes the job over knows whether it was made.
     */
    public Entries of(String tenant, String job, Supplier<Object> receipt) {
        return new OfTenant(database, tenant, job, receipt);
    }

    private record Schema(Map<String, String> properties) {}

    private record OfTenant(Database database, String tenant, String job, Supplier<Object> receipt) implements Entries {
        @Override
        public SortedMap<String, Map<String, String>> schemas() {
            return sorted(database.query(
                    row -> Map.entry(
                            row.getString(1),
                            Json.read(row.getString(2), Schema.class).properties()),
                    "SELECT name, document FROM catalog_schemas WHERE tenant = ?",
                    tenant));
        }

        @Override
        public boolean createSchema(String schema, Map<String, String> properties) {
            return change(connection -> Database.execute(
                            connection,
                            "INSERT INTO catalog_schemas (tenant, name, document) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
                            tenant,
                            schema,
                            Json.write(new Schema(properties)))
                    > 0);
        }

        @Override
        public boolean dropSchema(String schema, int entries) {
            return change(connection -> {
                Database.execute(
                        connection, "DELETE FROM catalog_schemas WHERE tenant = ? AND name = ?", tenant, schema);
                return Database.execute(
                                connection,
                                "DELETE FROM catalog_entries WHERE tenant = ? AND schema_name = ?",
                                tenant,
                                schema)
                        == entries;
            });
        }

        @Override
        public SortedMap<String, Entry> list(Family family, String schema) {
            return sorted(database.query(
                    row -> Map.entry(row.getString(1), new Entry(row.getString(2), row.getString(3))),
                    "SELECT name, kind, document FROM catalog_entries WHERE tenant = ? AND schema_name = ? AND family = ?",
                    tenant,
                    storable(schema),
                    family.name()));
        }

        @Override
        public Optional<Entry> find(Family family, QualifiedName name) {
            return database
                    .query(
                            row -> new Entry(row.getString(1), row.getString(2)),
                            "SELECT kind, document FROM catalog_entries WHERE " + ENTRY,
                            tenant,
                            storable(name.schema()),
                            family.name(),
                            storable(name.name()))
                    .stream()
                    .findFirst();
        }

        @Override
        public boolean swap(Family family, QualifiedName name, Optional<Entry> expected, Optional<Entry> next) {
            return change(connection -> {
                if (expected.isEmpty()) {
                    return create(connection, family, name, next.orElseThrow());
                }
                Stream<Object> key = Stream.of(
                        tenant,
                        name.schema(),
                        family.name(),
                        name.name(),
                        expected.get().kind(),
                        expected.get().document());
                return Database.execute(
                                connection,
                                (next.isEmpty()
                                                ? "DELETE FROM catalog_entries"
                                                : "UPDATE catalog_entries SET kind = ?, document = ?")
                                        + " WHERE " + ENTRY + " AND kind = ? AND document = ?",
                                Stream.concat(
                                                next.stream()
                                                        .flatMap(entry -> Stream.of(entry.kind(), entry.document())),
                                                key)
                                        .toArray())
                        > 0;
            });
        }

        @Override
        public boolean rename(Family family, QualifiedName from, String name) {
            return change(connection -> Database.execute(
                                    connection,
                                    "INSERT INTO catalog_entries (tenant, schema_name, family, name, kind, document) SELECT tenant, schema_name, family, ?, kind, document FROM catalog_entries WHERE "
                                            + ENTRY + " ON CONFLICT DO NOTHING",
                                    name,
                                    tenant,
                                    from.schema(),
                                    family.name(),
                                    from.name())
                            > 0
                    // A commit that came between the two leaves the old entry different from the new.
                    && Database.execute(
                                    connection,
                                    "DELETE FROM catalog_entries WHERE " + ENTRY
                                            + " AND document = (SELECT document FROM catalog_entries WHERE " + ENTRY
                                            + ")",
                                    tenant,
                                    from.schema(),
                                    family.name(),
                                    from.name(),
                                    tenant,
                                    from.schema(),
                                    family.name(),
                                    name)
                            > 0);
        }

        /** Writing the schema's row orders this against a drop of the schema, so no entry is ever without one. */
        private boolean create(Connection connection, Family family, QualifiedName name, Entry entry)
                throws SQLException {
            Database.execute(
                    connection,
                    "INSERT INTO catalog_schemas (tenant, name, document) VALUES (?, ?, '{}') ON CONFLICT (tenant, name) DO UPDATE SET name = excluded.name",
                    tenant,
                    name.schema());
            return Database.execute(
                            connection,
                            "INSERT INTO catalog_entries (tenant, schema_name, family, name, kind, document) VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                            tenant,
                            name.schema(),
                            family.name(),
                            name.name(),
                            entry.kind(),
                            entry.document())
                    > 0;
        }

        private boolean change(Database.Work<Boolean> work) {
            String document = Json.write(receipt.get());
            return database.commitIf(connection -> {
                // After an outage the call is made again, and may find that it went through.
                if (Database.execute(
                                connection,
                                "UPDATE jobs SET pending_output = ? WHERE id = ? AND pending_output = ?",
                                document,
                                job,
                                document)
                        > 0) {
                    return true;
                }
                if (Database.execute(
                                connection,
                                "UPDATE jobs SET pending_output = ? WHERE id = ? AND ended IS NULL",
                                document,
                                job)
                        == 0) {
                    throw new PintailException(
                            ErrorCode.SERVICE_UNAVAILABLE, "Another service has taken over job " + job);
                }
                return work.on(connection);
            });
        }

        /** PostgreSQL refuses text with a NUL, which no stored name has. */
        private static String storable(String name) {
            return name.replace('\0', ' ');
        }

        private static <T> SortedMap<String, T> sorted(List<Map.Entry<String, T>> rows) {
            SortedMap<String, T> byName = new TreeMap<>();
            rows.forEach(row -> byName.put(row.getKey(), row.getValue()));
            return byName;
        }
    }
}
