package dev.pintail.tables.catalog;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.pintail.protocol.catalog.QualifiedName;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.storage.Location;
import dev.pintail.tables.store.Entries;
import dev.pintail.tables.store.StorageIo;
import dev.pintail.tables.store.Warehouse;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.iceberg.CatalogUtil;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.LocationProvider;
import org.jspecify.annotations.Nullable;

/** Commits to one table by writing a metadata file, and swapping the table's entry for one that points to it. */
final class StoredOperations implements TableOperations {
    /** By file, none of which ever changes. */
    private static final Cache<String, TableMetadata> PARSED =
            CacheBuilder.newBuilder().maximumSize(256).softValues().build();

    private final Entries entries;
    private final Warehouse warehouse;
    private final FileIO io;
    private final QualifiedName name;
    private final String folder;
    private Consumer<TableMetadata> guard = _ -> {};
    private Optional<Pointer> pointer;
    private @Nullable TableMetadata current;

    /** A table that is being created has no pointer yet. */
    StoredOperations(
            Entries entries, Warehouse warehouse, QualifiedName name, String folder, Optional<Pointer> pointer) {
        this.entries = entries;
        this.warehouse = warehouse;
        this.io = new StorageIo(warehouse);
        this.name = name;
        this.folder = folder;
        this.pointer = pointer;
        this.current = pointer.map(this::read).orElse(null);
    }

    /** Has each commit first show the table that it would change to a check, which throws to refuse it. */
    void guard(Consumer<TableMetadata> check) {
        guard = check;
    }

    @Override
    public @Nullable TableMetadata current() {
        return current;
    }

    @Override
    public @Nullable TableMetadata refresh() {
        if (pointer.isPresent()) {
            Pointer latest = Pointer.find(entries, name)
                    .filter(found -> found.folder().equals(folder))
                    .orElseThrow(() -> new PintailException(
                            ErrorCode.INPUT_CHANGED,
                            "The table " + name + " was dropped or renamed while the job ran"));
            if (!latest.equals(pointer.get())) {
                current = read(latest);
                pointer = Optional.of(latest);
            }
        }
        return current;
    }

    @Override
    public void commit(@Nullable TableMetadata base, TableMetadata next) {
        if (!Objects.equals(base, current)) {
            throw new CommitFailedException("%s has changed", name);
        }
        Optional.ofNullable(base).ifPresent(guard);
        long version = pointer.map(last -> last.version() + 1).orElse(0L);
        String file =
                metadataFileLocation(String.format(Locale.ROOT, "%05d-%s.metadata.json", version, UUID.randomUUID()));
        TableMetadataParser.write(next, io.newOutputFile(file));
        Location metadata = Location.of(folder).child("metadata");
        warehouse.at(metadata).flush(metadata);
        Pointer written = new Pointer(folder, file, version);
        if (!entries.swap(Entries.Family.RELATION, name, pointer.map(Pointer::entry), Optional.of(written.entry()))) {
            if (base == null) {
                warehouse.at(metadata).deleteFolder(Location.of(folder));
                throw new AlreadyExistsException("it exists already");
            }
            io.deleteFile(file);
            throw new CommitFailedException("%s keeps changing", name);
        }
        pointer = Optional.of(written);
        current = TableMetadata.buildFrom(next)
                .discardChanges()
                .withMetadataLocation(file)
                .build();
        PARSED.put(file, current);
        CatalogUtil.deleteRemovedMetadataFiles(io, base, next);
    }

    @Override
    public FileIO io() {
        return io;
    }

    @Override
    public String metadataFileLocation(String fileName) {
        return folder + "/metadata/" + fileName;
    }

    @Override
    public LocationProvider locationProvider() {
        return LocationProviders.locationsFor(folder, Map.of());
    }

    private TableMetadata read(Pointer to) {
        TableMetadata metadata = PARSED.getIfPresent(to.metadata());
        if (metadata == null) {
            metadata = TableMetadataParser.read(io, to.metadata());
            PARSED.put(to.metadata(), metadata);
        }
        return metadata;
    }
}
