package dev.pintail.tables;

import com.google.common.base.Suppliers;
import dev.pintail.protocol.catalog.CatalogChange;
import dev.pintail.protocol.catalog.Definition;
import dev.pintail.protocol.catalog.FunctionDefinition;
import dev.pintail.protocol.catalog.IfExists;
import dev.pintail.protocol.catalog.Metastore;
import dev.pintail.protocol.catalog.Privilege;
import dev.pintail.protocol.catalog.QualifiedName;
import dev.pintail.protocol.catalog.TableDefinition;
import dev.pintail.protocol.catalog.TableSources;
import dev.pintail.protocol.dag.TableWrite;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.table.Source;
import dev.pintail.protocol.table.Table;
import dev.pintail.storage.Location;
import dev.pintail.tables.catalog.GrantedTables;
import dev.pintail.tables.catalog.Neighbours;
import dev.pintail.tables.catalog.StoredCatalog;
import dev.pintail.tables.catalog.TableCatalog;
import dev.pintail.tables.read.PinnedTable;
import dev.pintail.tables.schema.Definitions;
import dev.pintail.tables.schema.Grants;
import dev.pintail.tables.store.Entries;
import dev.pintail.tables.store.Failures;
import dev.pintail.tables.store.Warehouse;
import dev.pintail.tables.write.Alterations;
import dev.pintail.tables.write.Creations;
import dev.pintail.tables.write.OpenWrite;
import dev.pintail.tables.write.Redefinitions;
import dev.pintail.tables.write.Snapshots;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Transaction;

/**
 * A tenant's catalogue as one statement uses it. Each table stays as the statement first found it. A change or a write has
 * an id, which is the same if its job is resumed, and makes at most one change to the entries.
 */
public final class JobCatalog implements Metastore {
    private final Entries entries;
    private final Supplier<TableCatalog> tables;
    private final Warehouse warehouse;
    private final Neighbours neighbours;
    private final GrantedTables granted;
    private final StoredRelations relations;
    private final Map<QualifiedName, Optional<PinnedTable>> pinned = new ConcurrentHashMap<>();

    /** The tables' catalogue is asked for when it is first needed, so that other jobs never load Iceberg. */
    public JobCatalog(Entries entries, Supplier<TableCatalog> tables, Warehouse warehouse, Neighbours neighbours) {
        this.neighbours = neighbours;
        this.granted = new GrantedTables(neighbours);
        this.relations = new StoredRelations(entries);
        this.entries = entries;
        this.tables = Suppliers.memoize(tables::get);
        this.warehouse = warehouse;
    }

    @Override
    public List<String> schemas() {
        return Failures.coded("the catalogue", () -> tables.get().schemas());
    }

    @Override
    public List<String> names(String schema) {
        Set<String> names =
                new TreeSet<>(entries.list(Entries.Family.RELATION, schema).keySet());
        names.addAll(Failures.coded(schema, () -> tables.get().tables(schema)));
        return List.copyOf(names);
    }

    @Override
    public Optional<Definition> find(QualifiedName name) {
        return relations.find(name).or(() -> pin(name).map(PinnedTable::definition));
    }

    @Override
    public List<String> views(String schema) {
        return relations.views(schema);
    }

    @Override
    public List<String> functions(String schema) {
        return List.copyOf(entries.list(Entries.Family.FUNCTION, schema).keySet());
    }

    @Override
    public Map<String, String> properties(String schema) {
        return Failures.coded(schema, () -> tables.get().properties(schema));
    }

    @Override
    public Map<String, Privilege> grants(QualifiedName table) {
        table(own(table));
        return Grants.in(existing(table).table().properties());
    }

    @Override
    public Optional<FunctionDefinition> function(QualifiedName name) {
        return new StoredFunctions(entries).find(name);
    }

    /** The rows of a source, if it names a table. */
    public Optional<Table> open(Source source) {
        return TableSources.table(source)
                .map(name -> Failures.coded(name, () -> existing(name).open(source.options())));
    }

    /** Checks a write, or gives nothing if it is to be skipped. */
    public Optional<OpenWrite> write(QualifiedName name, TableWrite write, String id) {
        return Failures.coded(
                name,
                () -> write instanceof TableWrite.Create(TableDefinition definition, IfExists ifExists)
                        ? create(name, definition, ifExists, id)
                                .map(creation -> new OpenWrite(
                                        new PinnedTable(name, creation.table(), warehouse),
                                        Optional.of(creation),
                                        write,
                                        id,
                                        warehouse))
                        : Optional.of(new OpenWrite(writable(name), Optional.empty(), write, id, warehouse(name))));
    }

    /** The storage that has a table's files, which for another tenant's table reaches nothing else. */
    public Warehouse warehouse(QualifiedName table) {
        return table.owner().flatMap(_ -> granted.warehouse(table)).orElse(warehouse);
    }

    /** Whether the table, as it is now, has the snapshot of a write. */
    public boolean hasWrite(QualifiedName name, String id) {
        return Failures.coded(
                name,
                () -> (name.owner().isPresent()
                                ? granted.pin(name).map(PinnedTable::table)
                                : tables.get().load(name))
                        .filter(table -> Snapshots.hasWrite(table, id))
                        .isPresent());
    }

    /** The folders of the tables that a change would drop. Once it has been made, the caller deletes the {@link #unused} ones. */
    public List<Location> foldersFreedBy(CatalogChange change) {
        return switch (change) {
            case CatalogChange.DropTable(QualifiedName table, boolean _) ->
                Stream.ofNullable(tables.get().folders(table.schema()).get(table.name()))
                        .toList();
            case CatalogChange.DropSchema drop ->
                List.copyOf(tables.get().folders(drop.schema()).values());
            default -> List.of();
        };
    }

    /** Those of these tables' folders, each in that of its schema, that no table has now. One that was to be dropped may have been renamed first. */
    public List<Location> unused(List<Location> folders) {
        Set<Location> used = folders.stream()
                .flatMap(folder -> folder.parent().stream())
                .distinct()
                .flatMap(schema -> tables.get().folders(schema.name()).values().stream())
                .collect(Collectors.toSet());
        return folders.stream().filter(folder -> !used.contains(folder)).toList();
    }

    public void change(CatalogChange change, String id) {
        switch (change) {
            case CatalogChange.CreateSchema create -> Failures.run(create.schema(), () -> createSchema(create));
            case CatalogChange.DropSchema drop -> Failures.run(drop.schema(), () -> dropSchema(drop));
            case CatalogChange.CreateTable create ->
                Failures.run(
                        create.table(),
                        () -> create(create.table(), create.definition(), create.ifExists(), id)
                                .ifPresent(creation -> Creations.commit(creation, create.ifExists())));
            case CatalogChange.Define define -> define(define);
            case CatalogChange.Rename rename ->
                rename(own(rename.from()), new QualifiedName(rename.from().schema(), rename.name()));
            case CatalogChange.Alter alter ->
                alter(own(alter.table()), table -> Redefinitions.apply(table, alter.alterations()));
            case CatalogChange.Grant grant -> grant(grant);
            case CatalogChange.DropTable drop
            when relations.find(drop.table()).isPresent() -> relations.drop(drop.table());
            case CatalogChange.DropTable drop
            when drop.purges() -> Failures.run(drop.table(), () -> tables.get().purge(drop.table()));
            case CatalogChange.DropTable drop ->
                Failures.run(drop.table(), () -> tables.get().drop(drop.table()));
            case CatalogChange.CreateFunction create -> new StoredFunctions(entries).create(create);
            case CatalogChange.DropFunction drop -> new StoredFunctions(entries).drop(drop.function());
            case CatalogChange.Truncate truncate ->
                Failures.run(truncate.table(), () -> Alterations.truncate(writable(truncate.table()), truncate, id));
            case CatalogChange.AddColumns add ->
                alter(own(add.table()), table -> Alterations.addColumns(table, add.columns()));
            case CatalogChange.ExpireSnapshots expiry ->
                alter(own(expiry.table()), table -> Alterations.expire(table, expiry));
        }
    }

    private void define(CatalogChange.Define define) {
        Optional<Definition> old = find(own(define.name()));
        if (old.isPresent() && define.ifExists() == IfExists.IGNORE) {
            return;
        }
        if (define.ifExists() != IfExists.REPLACE
                || old.filter(define.definition().getClass()::isInstance).isEmpty()) {
            checkFree(define.name());
        }
        relations.put(define.name(), define.definition(), define.ifExists());
    }

    private void rename(QualifiedName from, QualifiedName to) {
        checkFree(to);
        if (relations.find(from).isPresent()) {
            relations.rename(from, to);
        } else {
            Failures.run(from, () -> tables.get().rename(from, to));
        }
    }

    private void grant(CatalogChange.Grant grant) {
        if (neighbours.entries(neighbours.self()).isEmpty()) {
            throw new PintailException(
                    ErrorCode.UNSUPPORTED,
                    "This tenant's tables are in a REST catalogue, which decides who may use them");
        }
        if (grant.privilege() != null
                && (!neighbours.exists(grant.tenant()) || grant.tenant().equals(neighbours.self()))) {
            throw new PintailException(ErrorCode.INVALID_QUERY, "There is no other tenant " + grant.tenant());
        }
        alter(
                own(grant.table()),
                table -> Redefinitions.apply(table, List.of(Grants.change(grant.tenant(), grant.privilege()))));
    }

    private static QualifiedName own(QualifiedName name) {
        if (name.owner().isPresent()) {
            throw new PintailException(ErrorCode.ACCESS_DENIED, "Only the tenant that owns " + name + " can do this");
        }
        return name;
    }

    private void createSchema(CatalogChange.CreateSchema create) {
        if (!tables.get().createSchema(create.schema(), create.properties()) && create.ifExists() == IfExists.FAIL) {
            throw new PintailException(ErrorCode.INVALID_QUERY, "The schema " + create.schema() + " exists already");
        }
    }

    private void dropSchema(CatalogChange.DropSchema drop) {
        String schema = drop.schema();
        if (drop.cascades()) {
            tables.get().dropSchema(schema);
            // Views, folders and functions are in our own store, wherever the tables are.
            if (!(tables.get() instanceof StoredCatalog)) {
                new StoredCatalog(entries, warehouse).dropSchema(schema);
            }
        } else if (names(schema).isEmpty() && functions(schema).isEmpty()) {
            tables.get().dropEmptySchema(schema);
        } else {
            throw new PintailException(
                    ErrorCode.INVALID_QUERY,
                    "The schema " + schema + " is not empty. Add CASCADE to drop all that it holds");
        }
    }

    private Optional<Transaction> create(QualifiedName name, TableDefinition definition, IfExists ifExists, String id) {
        boolean exists = find(own(name)).isPresent();
        if (exists && ifExists == IfExists.IGNORE) {
            return Optional.empty();
        }
        if (ifExists != IfExists.REPLACE || pin(name).isEmpty()) {
            checkFree(name);
        }

        Schema schema = Definitions.schema(definition);
        PartitionSpec spec = Definitions.spec(definition, schema);
        Transaction creation = exists
                ? tables.get().replace(name, existing(name).table(), schema, spec, definition.properties())
                : tables.get().create(name, id, schema, spec, definition.properties());
        Definitions.declare(creation.table(), definition);
        return Optional.of(creation);
    }

    private void alter(QualifiedName name, Consumer<org.apache.iceberg.Table> alteration) {
        Failures.run(name, () -> alteration.accept(writable(name).table()));
    }

    private PinnedTable writable(QualifiedName name) {
        PinnedTable table = existing(name);
        name.owner().ifPresent(_ -> granted.checkWritable(name, table.table().properties()));
        return table;
    }

    private PinnedTable existing(QualifiedName name) {
        return pin(name).orElseThrow(() -> new PintailException(ErrorCode.UNKNOWN_TABLE, "There is no table " + name));
    }

    private Optional<PinnedTable> pin(QualifiedName name) {
        return pinned.computeIfAbsent(
                name,
                _ -> Failures.coded(
                        name,
                        () -> name.owner().isPresent()
                                ? granted.pin(name)
                                : tables.get().load(name).map(table -> new PinnedTable(name, table, warehouse))));
    }
}
