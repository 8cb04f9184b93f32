package dev.pintail.connectors.format;

import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Field;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;

/** Writes one format, with settled options. */
public interface SinkFormat {
    /** Whether values of this type can be written so that they read back the same. */
    boolean holds(DataType type);

    /** Refuses a number of columns that a file cannot hold. */
    default void checkWidth(int columns) {}

    /** The select list that shapes rows for the file, given the expression for each position in the schema. */
    String select(List<Field> schema, IntFunction<String> value);

    /** The options of the kernel's COPY statement. */
    String copyOptions(List<Field> schema);

    /** Completes a local file of these columns that has been written. */
    default void finish(Path file, List<Field> schema) {}

    /** How a file's name ends, from the first dot. */
    String extension();
}
