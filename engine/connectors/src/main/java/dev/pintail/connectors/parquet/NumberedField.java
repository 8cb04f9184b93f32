package dev.pintail.connectors.parquet;

import dev.pintail.protocol.type.DataType;
import java.util.List;
import java.util.Optional;

/**
 * A column, or a part of one, with the id by which a table knows it whatever it is called.
 *
 * @param id {@link #NO_ID} if its file gives it none
 * @param parts a struct's fields, an array's {@code element}, or a map's {@code key} and {@code value}
 */
public record NumberedField(int id, String name, DataType type, List<NumberedField> parts) {
    public static final int NO_ID = -1;

    public static Optional<NumberedField> find(List<NumberedField> fields, int id) {
        return fields.stream().filter(field -> field.id() == id).findFirst();
    }
}
