package dev.pintail.connectors.format;

import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.table.Scan;
import dev.pintail.protocol.type.Field;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes the select lists of scans and sinks. */
public final class Selects {
    private Selects() {}

    /** The start of a scan's query, up to FROM, given the expression for each position in the table's schema. */
    public static String of(Scan scan, IntFunction<String> value) {
        if (scan.columns().isEmpty()) {
            return "SELECT true AS " + KernelSql.column(0);
        }
        return "SELECT "
                + list(scan.columns().size(), output -> {
                    int column = scan.columns().get(output);
                    return KernelSql.cast(
                                    value.apply(column),
                                    scan.schema().get(column).type()) + " AS " + KernelSql.column(output);
                });
    }

    /** A select list with the schema's column names, given the expression for each position. */
    public static String named(List<Field> schema, IntFunction<String> value) {
        return list(
                schema.size(),
                column -> value.apply(column) + " AS "
                        + KernelSql.identifier(schema.get(column).name()));
    }

    /** Items for the positions from zero, with commas between them. */
    public static String list(int count, IntFunction<String> item) {
        return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(", "));
    }

    /** The rows of each query in turn. Halving keeps thousands of them within the kernel's limit on depth. */
    public static String union(List<String> queries) {
        int half = queries.size() / 2;
        return half == 0
                ? queries.getFirst()
                : "(" + union(queries.subList(0, half)) + ") UNION ALL (" + union(queries.subList(half, queries.size()))
                        + ")";
    }
}
