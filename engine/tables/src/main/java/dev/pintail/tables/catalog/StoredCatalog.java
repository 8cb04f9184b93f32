package dev.pintail.tables.catalog;

import dev.pintail.protocol.catalog.QualifiedName;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.storage.Location;
import dev.pintail.tables.schema.Definitions;
import dev.pintail.tables.store.Entries;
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
    public void dropSchema(String schema) {
        int held = Stream.of(Entries.Family.values())
                .mapToInt(family -> entries.list(family, schema).size())
                .sum();
        if (!entries.dropSchema(schema, held)) {
            throw new PintailException(
                    ErrorCode.INPUT_CHANGED,
                    "The schema " + schema + " changed while it was being dropped. Run the statement again");
        }
    }

    @Override
    public List<String> tables(String schema) {
        return entries.list(Entries.Family.RELATION, schema).entrySet().stream()
                .filter(entry -> Pointer.of(entry.getValue()).isPresent())
                .map(Map.Entry::getKey)
                .toList();
    }

    @Override
    public Optional<Table> load(QualifiedName name) {
        return operations(name).map(operations -> new BaseTable(operations, name.toString(), silent()));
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
    public Transaction replace(QualifiedName name, Schema schema, PartitionSpec spec, Map<String, String> properties) {
        StoredOperations operations = operations(name)
                .orElseThrow(() -> new PintailException(ErrorCode.UNKNOWN_TABLE, "There is no table " + name));
        TableMetadata old = Objects.requireNonNull(operations.current());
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
            throw new PintailException(
                    ErrorCode.INPUT_CHANGED,
                    "Another statement changed " + from + " or " + to + " at the same time. Run this one again");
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
    public Optional<Location> folder(QualifiedName name) {
        return Pointer.find(entries, name).map(pointer -> Location.of(pointer.folder()));
    }

    private Optional<StoredOperations> operations(QualifiedName name) {
        return Pointer.find(entries, name)
                .map(pointer -> new StoredOperations(entries, warehouse, name, pointer.folder(), Optional.of(pointer)));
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
