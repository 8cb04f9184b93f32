package dev.pintail.connectors.format;

import dev.pintail.protocol.type.Field;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;

/** A format whose files Java writes, from the rows of the kernel's query. */
public interface RowSinkFormat extends SinkFormat {
    /** Begins a local file, whose folder exists. */
    RowWriter open(List<Field> schema, Path file);

    @Override
    default String select(List<Field> schema, IntFunction<String> value) {
        return Selects.list(schema.size(), value);
    }

    @Override
    default String copyOptions(List<Field> schema) {
        throw new IllegalStateException("The kernel does not write " + extension() + " files");
    }
}
