package dev.pintail.connectors.text;

import dev.pintail.connectors.format.Options;
import dev.pintail.connectors.format.Schemas;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.Primitive;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What becomes of a record that does not fit the table.
 *
 * @param column the name of the column that, if the table has it, keeps such a record's text
 */
public record BadRecords(Mode mode, String column) {
    private static final String COLUMN = "columnNameOfCorruptRecord";

    /** Spark's modes. */
    public enum Mode {
        FAILFAST,
        /** The record is a row, with null for each value that cannot be read. */
        PERMISSIVE,
        DROPMALFORMED
    }

    /** Takes the table's columns, if they are known. Making a place for bad records asks for them to be kept. */
    public static BadRecords of(Options options, List<Field> schema) {
        String column = options.text(COLUMN).orElse("_corrupt_record");
        Optional<Field> place = Schemas.position(schema, column).map(schema::get);
        if (place.filter(field -> field.type() != Primitive.STRING).isPresent()) {
            throw new PintailException(
                    ErrorCode.INVALID_QUERY, "The column for corrupt records, '" + column + "', must be a string");
        }
        boolean asked = schema.isEmpty() ? isColumnNamed(options) : place.isPresent();
        String mode = options.text("mode").isEmpty() && asked
                ? "permissive"
                : options.choice("mode", "failfast", "permissive", "dropmalformed");
        return new BadRecords(Mode.valueOf(mode.toUpperCase(Locale.ROOT)), column);
    }

    public static boolean isColumnNamed(Options options) {
        return options.text(COLUMN).isPresent();
    }

    public boolean failJob() {
        return mode == Mode.FAILFAST;
    }

    public boolean areKeptIn(Field field) {
        return field.name().equalsIgnoreCase(column);
    }

    /** Whether a record with this problem, if any, is a row. */
    public boolean admit(long line, @Nullable String problem) {
        if (problem != null && failJob()) {
            throw new BadRecord(line, problem);
        }
        return problem == null || mode == Mode.PERMISSIVE;
    }
}
