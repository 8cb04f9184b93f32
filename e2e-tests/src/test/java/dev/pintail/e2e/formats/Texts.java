package dev.pintail.e2e.formats;

import dev.pintail.protocol.type.Primitive;
import dev.pintail.sdk.DataFrame;
import java.util.List;
import java.util.stream.Collectors;

/** Rows as Spark's cast to a string shows them. */
final class Texts {
    private Texts() {}

    /** In the order of their text, with a bar between values and binary in hexadecimal. */
    static List<String> of(DataFrame rows) {
        String values = rows.schema().stream()
                .map(column ->
                        (column.type() == Primitive.BINARY ? "hex(`%s`)" : "string(`%s`)").formatted(column.name()))
                .collect(Collectors.joining(", "));
        return rows.selectExpr("array_join(array(" + values + "), '|', 'null')").collect().stream()
                .map(row -> row.getString(0))
                .sorted()
                .toList();
    }

    static String schema(DataFrame rows) {
        return rows.schema().stream()
                .map(column -> column.name() + " " + column.type().typeName())
                .collect(Collectors.joining(", "));
    }
}
