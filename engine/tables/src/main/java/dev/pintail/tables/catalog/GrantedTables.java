package dev.pintail.tables.catalog;

import dev.pintail.protocol.catalog.Privilege;
import dev.pintail.protocol.catalog.QualifiedName;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.storage.Location;
import dev.pintail.tables.read.PinnedTable;
import dev.pintail.tables.schema.Grants;
import dev.pintail.tables.store.Entries;
import dev.pintail.tables.store.Warehouse;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.TableMetadata;

/** Opens the tables that other tenants have granted. One that is not granted cannot be told from one that does not exist. */
public record GrantedTables(Neighbours neighbours) {
    /** Takes a name that has an {@link QualifiedName#owner}. */
    public Optional<PinnedTable> pin(QualifiedName name) {
        String owner = name.owner().orElseThrow();
        return neighbours
                .entries(owner)
                .flatMap(entries ->
                        Pointer.find(entries, name.forOwner()).flatMap(pointer -> pin(name, entries, pointer)));
    }

    /** The storage for the table's files, whether or not it is still granted. */
    public Optional<Warehouse> warehouse(QualifiedName name) {
        String owner = name.owner().orElseThrow();
        return neighbours
                .entries(owner)
                .flatMap(entries -> Pointer.find(entries, name.forOwner()))
                .map(pointer -> warehouse(name, pointer));
    }

    /** Throws unless the table's properties let this tenant change its rows. */
    public void checkWritable(QualifiedName name, Map<String, String> properties) {
        if (!Grants.allow(properties, neighbours.self(), Privilege.MODIFY)) {
            throw new PintailException(
                    ErrorCode.ACCESS_DENIED,
                    "The tenant " + neighbours.self() + " has not been granted MODIFY on " + name);
        }
    }

    private Optional<PinnedTable> pin(QualifiedName name, Entries entries, Pointer pointer) {
        Warehouse warehouse = warehouse(name, pointer);
        StoredOperations operations =
                new StoredOperations(entries, warehouse, name.forOwner(), pointer.folder(), Optional.of(pointer));
        operations.guard(base -> checkWritable(name, base.properties()));
        return Optional.ofNullable(operations.current())
                .map(TableMetadata::properties)
                .filter(properties -> Grants.allow(properties, neighbours.self(), Privilege.SELECT))
                .map(_ -> new PinnedTable(name, new BaseTable(operations, name.toString(), _ -> {}), warehouse));
    }

    private Warehouse warehouse(QualifiedName name, Pointer pointer) {
        return neighbours.confinedTo(name.owner().orElseThrow(), Location.of(pointer.folder()));
    }
}
