package dev.pintail.connectors.format;

import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Field;
import java.util.List;

/** Writes one format, with settled options. */
public interface SinkFormat {
    /** Whether values of this type can be written so that they read back the same. */
    boolean holds(DataType type);

    /** The kernel query that shapes a fragment's rows for the file. */
    String select(String query, List<Field> schema);

    /** The options of the kernel's COPY statement. */
    String copyOptions();

    /** How a file's name ends, from the first dot. */
    String extension();
}
