package dev.pintail.tables.store;

import dev.pintail.protocol.catalog.QualifiedName;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;

/** One tenant's rows in the catalogue's store. Each change is atomic, and durable when it returns. */
public interface Entries {
    /** The things among which a name is unique. */
    enum Family {
        RELATION,
        FUNCTION
    }

    /** A named thing. The document is JSON, whose form depends on the kind. */
    record Entry(String kind, String document) {}

    /** The properties of each schema, by its name. The default schema need not be among them. */
    SortedMap<String, Map<String, String>> schemas();

    /** Returns false if it exists. */
    boolean createSchema(String schema, Map<String, String> properties);

    /** Drops a schema with all that it holds. Returns false, and drops nothing, unless that is this many entries. */
    boolean dropSchema(String schema, int entries);

    /** What a schema holds, by name. */
    SortedMap<String, Entry> list(Family family, String schema);

    Optional<Entry> find(Family family, QualifiedName name);

    /** Gives an entry another name in its schema. Returns false, and changes nothing, if it is gone or the name is taken. */
    boolean rename(Family family, QualifiedName from, String name);

    /** Creates, replaces or deletes an entry. Returns false, and changes nothing, if it is not as expected. */
    boolean swap(Family family, QualifiedName name, Optional<Entry> expected, Optional<Entry> next);
}
