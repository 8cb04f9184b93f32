package dev.pintail.protocol.catalog;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.util.List;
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

    /** The table that a statement is to change. Throws if there is none. */
    default TableDefinition table(QualifiedName name) {
        if (find(name).orElse(null) instanceof TableDefinition table) {
            return table;
        }
        throw new PintailException(ErrorCode.UNKNOWN_TABLE, "There is no table " + name);
    }

    /** Throws if there is no such schema. */
    default void checkSchema(String schema) {
        if (!schemas().contains(schema)) {
            throw new PintailException(ErrorCode.UNKNOWN_TABLE, "There is no schema " + schema);
        }
    }
}
