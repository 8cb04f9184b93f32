package dev.pintail.tables.catalog;

import dev.pintail.protocol.catalog.QualifiedName;
import dev.pintail.protocol.json.Json;
import dev.pintail.tables.store.Entries;
import java.util.Optional;

/**
 * A table's entry in the store.
 *
 * @param folder holds all of its files, and is never another table's
 * @param metadata its present metadata file
 * @param version counts those files
 */
record Pointer(String folder, String metadata, long version) {
    private static final String KIND = "table";

    static Optional<Pointer> find(Entries entries, QualifiedName name) {
        return entries.find(Entries.Family.RELATION, name).flatMap(Pointer::of);
    }

    static Optional<Pointer> of(Entries.Entry entry) {
        return entry.kind().equals(KIND) ? Optional.of(Json.read(entry.document(), Pointer.class)) : Optional.empty();
    }

    Entries.Entry entry() {
        return new Entries.Entry(KIND, Json.write(this));
    }
}
