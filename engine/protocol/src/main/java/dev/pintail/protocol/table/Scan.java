package dev.pintail.protocol.table;

import dev.pintail.protocol.type.Field;
import java.util.List;
import java.util.Map;

/**
 * What an executor needs, beside the splits, to read a table.
 *
 * @param options settled options, which only the format's connector interprets
 * @param schema all of the table's columns
 * @param columns the positions of those to read; may be empty, when only the number of rows matters
 */
public record Scan(String format, Map<String, String> options, List<Field> schema, List<Integer> columns) {
    /** The format of whole Arrow IPC stream files, which the executor reads itself and may keep in memory. */
    public static final String ARROW = "arrow";
}
