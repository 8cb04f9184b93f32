package dev.pintail.protocol.catalog;

import dev.pintail.protocol.table.Table;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Field;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A column as its table declares it.
 *
 * @param required whether it refuses nulls
 * @param byDefault the SQL of the value that it takes when an insert gives it none
 */
public record TableColumn(
        String name,
        DataType type,
        boolean required,
        @Nullable String comment,
        @Nullable TextLength length,
        @Nullable String byDefault) {
    /** Starts the names of the columns that the engine adds to a table's own. */
    public static final String RESERVED = "_pintail_";

    public static TableColumn of(Field field) {
        return new TableColumn(field.name(), field.type(), false, null, null, null);
    }

    /** A source's columns, with the lengths that it has for them. */
    public static List<TableColumn> allOf(Table table) {
        return IntStream.range(0, table.schema().size())
                .mapToObj(column -> {
                    OptionalInt characters = table.charLength(column);
                    return of(table.schema().get(column))
                            .withLength(
                                    characters.isEmpty()
                                            ? null
                                            : new TextLength(TextLength.Kind.CHAR, characters.getAsInt()));
                })
                .toList();
    }

    public Field field() {
        return new Field(name, type);
    }

    /** With its length, if it has one. */
    public String typeName() {
        return length == null ? type.typeName() : length.typeName();
    }

    public TableColumn named(String other) {
        return new TableColumn(other, type, required, comment, length, byDefault);
    }

    public TableColumn refusingNulls() {
        return new TableColumn(name, type, true, comment, length, byDefault);
    }

    public TableColumn withComment(@Nullable String other) {
        return new TableColumn(name, type, required, other, length, byDefault);
    }

    public TableColumn withLength(@Nullable TextLength other) {
        return new TableColumn(name, type, required, comment, other, byDefault);
    }

    public TableColumn withDefault(@Nullable String sql) {
        return new TableColumn(name, type, required, comment, length, sql);
    }
}
