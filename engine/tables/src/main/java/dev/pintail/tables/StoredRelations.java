package dev.pintail.tables;

import dev.pintail.protocol.catalog.Definition;
import dev.pintail.protocol.catalog.FolderDefinition;
import dev.pintail.protocol.catalog.IfExists;
import dev.pintail.protocol.catalog.QualifiedName;
import dev.pintail.protocol.catalog.ViewDefinition;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.json.Json;
import dev.pintail.tables.store.Entries;
import dev.pintail.tables.store.Entries.Entry;
import dev.pintail.tables.store.Entries.Family;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A tenant's views and registered folders, as one job first found them. They are in our own store, whichever catalogue has the tables. */
final class StoredRelations {
    private static final String VIEW = "view";
    private static final String FOLDER = "folder";

    private final Entries entries;
    private final Map<QualifiedName, Optional<Entry>> found = new ConcurrentHashMap<>();

    StoredRelations(Entries entries) {
        this.entries = entries;
    }

    Optional<Definition> find(QualifiedName name) {
        return entry(name)
                .map(entry -> entry.kind().equals(VIEW)
                        ? Json.read(entry.document(), ViewDefinition.class)
                        : Json.read(entry.document(), FolderDefinition.class));
    }

    List<String> views(String schema) {
        return List.copyOf(com.google.common.collect.Maps.filterValues(
                        entries.list(Family.RELATION, schema),
                        entry -> entry.kind().equals(VIEW))
                .keySet());
    }

    void put(QualifiedName name, Definition definition, IfExists ifExists) {
        Entry entry = new Entry(definition instanceof ViewDefinition ? VIEW : FOLDER, Json.write(definition));
        if (!entries.swap(Family.RELATION, name, entry(name), Optional.of(entry)) && ifExists != IfExists.IGNORE) {
            throw changedMeanwhile(name);
        }
    }

    void drop(QualifiedName name) {
        if (!entries.swap(Family.RELATION, name, entry(name), Optional.empty())
                && entries.find(Family.RELATION, name).isPresent()) {
            throw changedMeanwhile(name);
        }
    }

    void rename(QualifiedName name, QualifiedName to) {
        if (!entries.rename(Family.RELATION, name, to.name())) {
            throw changedMeanwhile(name);
        }
    }

    private Optional<Entry> entry(QualifiedName name) {
        return found.computeIfAbsent(
                name,
                _ -> entries.find(Family.RELATION, name)
                        .filter(entry -> Set.of(VIEW, FOLDER).contains(entry.kind())));
    }

    private static PintailException changedMeanwhile(QualifiedName name) {
        return new PintailException(
                ErrorCode.INPUT_CHANGED, "Another statement changed " + name + " at the same time. Run this one again");
    }
}
