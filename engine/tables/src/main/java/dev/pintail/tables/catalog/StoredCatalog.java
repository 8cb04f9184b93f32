package dev.pintail.tables.catalog;

import dev.pintail.protocol.catalog.QualifiedName;
import dev.pintail.storage.Location;
import dev.pintail.tables.schema.Definitions;
import dev.pintail.tables.store.Entries;
import dev.pintail.tables.store.Failures;
import dev.pintail.tables.store.Warehouse;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SortOrder;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.Transactions;
import org.apache.iceberg.metrics.MetricsReporter;

/** The tables whose entries are in our own store, and whose files are in the warehouse. */
public record StoredCatalog(Entries entries, Warehouse warehouse) implements TableCatalog {

    @Override
    public List<String> schemas() {
        return Stream.concat(Stream.of(QualifiedName.DEFAULT_SCHEMA), entries.schemas().keySet().stream())
                .distinct()
                .sorted()
                .toList();
    }

    @Override
    public boolean createSchema(String schema, Map<String, String> properties) {
        return !schema.equals(QualifiedName.DEFAULT_SCHEMA) && entries.createSchema(schema, properties);
    }

    @Override
    public void dropEmptySchema(String schema) {
        dropSchema(schema, 0);
    }

    @Override
    public void dropSchema(String schema) {
        dropSchema(
                schema,
                Stream.of(Entries.Family.values())
                        .mapToInt(family -> entries.list(family, schema).size())
                        .sum());
    }

    private void dropSchema(String schema, int held) {
        if (!entries.dropSchema(schema, held)) {
            throw Failures.overtaken("the schema " + schema);
        }
    }

    @Override
    public List<String> tables(String schema) {
        return folders(schema).keySet().stream().sorted().toList();
    }

    @Override
    public Optional<Table> load(QualifiedName name) {
        return Pointer.find(entries, name)
                .map(pointer -> new StoredOperations(entries, warehouse, name, pointer.folder(), Optional.of(pointer)))
                .map(operations -> new BaseTable(operations, name.toString(), silent()));
    }

    @Override
    public Transaction create(
            QualifiedName name, String id, Schema schema, PartitionSpec spec, Map<String, String> properties) {
        String folder = warehouse
                .root()
                .child(name.schema())
                .child(name.name() + "-" + id)
                .toString();
        return Transactions.createTableTransaction(
                name.toString(),
                new StoredOperations(entries, warehouse, name, folder, Optional.empty()),
                TableMetadata.newTableMetadata(schema, spec, folder, withDefaults(properties)),
                silent());
    }

    @Override
    public Transaction replace(
            QualifiedName name, Table table, Schema schema, PartitionSpec spec, Map<String, String> properties) {
        StoredOperations operations = (StoredOperations) ((BaseTable) table).operations();
        TableMetadata old = Objects.requireNonNull(operations.current());
        // Iceberg would put the replacement over whatever came meanwhile: rows, expiry and revoked grants alike.
        operations.guard(base -> {
            if (!base.metadataFileLocation().equals(old.metadataFileLocation())) {
                throw Failures.overtaken(name.toString());
            }
        });
        return Transactions.replaceTableTransaction(
                name.toString(),
                operations,
                old.buildReplacement(schema, spec, SortOrder.unsorted(), old.location(), withDefaults(properties)),
                silent());
    }

    @Override
    public Map<String, String> properties(String schema) {
        return entries.schemas().getOrDefault(schema, Map.of());
    }

    @Override
    public void rename(QualifiedName from, QualifiedName to) {
        if (!entries.rename(Entries.Family.RELATION, from, to.name())) {
            throw Failures.overtaken(from + " or " + to);
        }
    }

    @Override
    public void drop(QualifiedName name) {
        Optional<Pointer> pointer = Pointer.find(entries, name);
        while (pointer.isPresent()
                && !entries.swap(Entries.Family.RELATION, name, pointer.map(Pointer::entry), Optional.empty())) {
            String folder = pointer.get().folder();
            pointer = Pointer.find(entries, name).filter(later -> later.folder().equals(folder));
        }
    }

    @Override
    public void purge(QualifiedName name) {
        drop(name);
    }

    @Override
    public Map<String, Location> folders(String schema) {
        Map<String, Location> folders = new HashMap<>();
        entries.list(Entries.Family.RELATION, schema)
                .forEach((name, entry) ->
                        Pointer.of(entry).ifPresent(pointer -> folders.put(name, Location.of(pointer.folder()))));
        return folders;
    }

    private static Map<String, String> withDefaults(Map<String, String> properties) {
        Map<String, String> all = new HashMap<>(Definitions.DEFAULTS);
        all.putAll(properties);
        return all;
    }

    private static MetricsReporter silent() {
        return _ -> {};
    }
}
