package dev.pintail.protocol.catalog;

import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Field;
import org.jspecify.annotations.Nullable;

/**
 * A column as its table declares it.
 *
 * @param required whether it refuses nulls
 */
public record TableColumn(
        String name,
        DataType type,
        boolean required,
        @Nullable String comment) {
    /** Starts the names of the columns that the engine adds to a table's own. */
    public static final String RESERVED = "_pintail_";

    public static TableColumn of(Field field) {
        return new TableColumn(field.name(), field.type(), false, null);
    }

    public Field field() {
        return new Field(name, type);
    }
}
