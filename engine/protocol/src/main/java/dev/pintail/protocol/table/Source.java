package dev.pintail.protocol.table;

import dev.pintail.protocol.type.Field;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Data to read, as the user named it.
 *
 * @param path a file, folder or glob, local or on S3; empty for a format that generates its rows
 * @param format {@code parquet}, {@code csv}, {@code json} or {@code range}, with Spark's defaults for its options;
 *     when absent, the format follows from the file names, and a header and types are inferred
 * @param schema the columns, or empty to take them from the data
 * @param options Spark's options for the format, with keys in lower case
 */
public record Source(String path, @Nullable String format, List<Field> schema, Map<String, String> options) {
    public static Source at(String path) {
        return new Source(path, null, List.of(), Map.of());
    }
}
