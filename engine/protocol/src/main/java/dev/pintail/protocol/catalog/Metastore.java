package dev.pintail.protocol.catalog;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A tenant's catalogue, as one job reads it. A name keeps the definition that the job first found. Calls may block. */
public interface Metastore {
    /** Has nothing but the default schema. */
    Metastore EMPTY = new Metastore() {
        @Override
        public List<String> schemas() {
            return List.of(QualifiedName.DEFAULT_SCHEMA);
        }

        @Override
        public List<String> names(String schema) {
            return List.of();
        }

        @Override
        public Optional<Definition> find(QualifiedName name) {
            return Optional.empty();
        }

        @Override
        public Optional<FunctionDefinition> function(QualifiedName name) {
            return Optional.empty();
        }
    };

    /** In order. */
    List<String> schemas();

    /** The names that a schema has definitions for, in order. */
    List<String> names(String schema);

    Optional<Definition> find(QualifiedName name);

    /** Functions have names of their own, which a table may have too. */
    Optional<FunctionDefinition> function(QualifiedName name);

    /** Those of a schema's {@link #names} that are views. */
    default List<String> views(String schema) {
        return List.of();
    }

    /** The names of a schema's functions, in order. */
    default List<String> functions(String schema) {
        return List.of();
    }

    default Map<String, String> properties(String schema) {
        return Map.of();
    }

    /** What other tenants may do with one of this tenant's tables, in the order of their names. */
    default Map<String, Privilege> grants(QualifiedName table) {
        return Map.of();
    }

    /** Throws if there is none. */
    default Definition relation(QualifiedName name) {
        return find(name)
                .orElseThrow(() -> new PintailException(ErrorCode.UNKNOWN_TABLE, "There is no table or view " + name));
    }

    /** The Iceberg table that a statement needs. Throws if there is none. */
    default TableDefinition table(QualifiedName name) {
        Definition definition = relation(name);
        if (definition instanceof TableDefinition table) {
            return table;
        }
        throw definition instanceof FolderDefinition folder
                ? new PintailException(
                        ErrorCode.UNSUPPORTED,
                        name + (folder.inDatabase() ? " is a JDBC table" : " is a registered folder")
                                + ", whose rows can only be read, inserted and overwritten")
                : new PintailException(ErrorCode.INVALID_QUERY, name + " is a view, and this statement needs a table");
    }

    /** The columns and partitions of a table or a registered folder. Throws if there is neither. */
    default TableDefinition layout(QualifiedName name) {
        return relation(name) instanceof FolderDefinition folder ? folder.table() : table(name);
    }

    /** Throws unless something new can have this name. */
    default void checkFree(QualifiedName name) {
        checkSchema(QualifiedName.checked(name.schema()));
        QualifiedName.checked(name.name());
        if (find(name).isPresent()) {
            throw new PintailException(ErrorCode.INVALID_QUERY, "The table or view " + name + " exists already");
        }
    }

    /** Throws if there is no such schema. */
    default void checkSchema(String schema) {
        if (!schemas().contains(schema)) {
            throw new PintailException(ErrorCode.UNKNOWN_TABLE, "There is no schema " + schema);
        }
    }
}
