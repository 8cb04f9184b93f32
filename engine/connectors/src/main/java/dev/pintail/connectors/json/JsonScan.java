package dev.pintail.connectors.json;

import dev.pintail.connectors.format.Schemas;
import dev.pintail.connectors.format.Selects;
import dev.pintail.connectors.text.Hazard;
import dev.pintail.connectors.text.TextScanner;
import dev.pintail.connectors.text.TextValues;
import dev.pintail.protocol.json.Json;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.table.Scan;
import dev.pintail.protocol.type.ArrayType;
import dev.pintail.protocol.type.CodedType;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.DecimalType;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.MapType;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.protocol.type.StructType;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** How tasks read a table's files. */
enum JsonScan {
    /** What inference finds in the objects, in place of them. */
    SURVEY,
    /** Columns whose types were inferred, so that every value fits. */
    INFERRED,
    /** Columns whose types the user gave. Values are read as text and checked. */
    DECLARED;

    private static final String OPTION = "reading";

    private static final String LONG_NUMBER = "-?\\d[\\d.]{" + (Hazard.LONG_NUMBER_LENGTH - 1) + ",}";

    /** Captures a string's content, or a number with more digits than a double is sure to keep. */
    private static final String STRING_OR_LONG_NUMBER =
            "\"((?:[^\"\\\\]|\\\\.)*)\"|(" + LONG_NUMBER + "(?:[eE][+-]?\\d+)?)";

    static JsonScan of(Map<String, String> settled) {
        return valueOf(settled.getOrDefault(OPTION, ""));
    }

    /** The scan's options, given the others. */
    Map<String, String> settled(Map<String, String> options) {
        Map<String, String> settled = new TreeMap<>(options);
        settled.put(OPTION, name());
        return settled;
    }

    String query(Scan scan, TextScanner.Batch batch) {
        String arguments = batch.arguments() + ", format = 'newline_delimited'";
        if (this == SURVEY || scan.columns().isEmpty()) {
            String notAnObject = TextScanner.Batch.reject("'JSON that is not an object'");
            return Selects.of(scan, _ -> "json") + " FROM read_json_objects(" + arguments
                    + ") WHERE if(starts_with(json, '{'), true, " + notAnObject + ")";
        }
        String columns = scan.columns().stream()
                .distinct()
                .map(scan.schema()::get)
                .map(column -> KernelSql.identifier(column.name()) + ": "
                        + KernelSql.string(
                                KernelSql.type(this == DECLARED ? withTextLeaves(column.type()) : column.type())))
                .collect(Collectors.joining(", "));
        String records = "read_json(" + arguments + ", records = true, columns = {" + columns + "}) AS data";
        return Selects.of(scan, position -> value(scan.schema().get(position))) + " FROM "
                + (this == DECLARED && batch.hazards().contains(Hazard.LONG_NUMBER)
                        ? withExactDecimals(scan, records, arguments)
                        : records);
    }

    /**
     * The kernel's parser turns every fraction into a double. So columns that hold decimals are taken from a second
     * reading of each line, in which long numbers are quoted. The first reading still checks their structure.
     */
    private static String withExactDecimals(Scan scan, String records, String arguments) {
        String exact = scan.columns().stream()
                .distinct()
                .map(scan.schema()::get)
                .filter(JsonScan::holdsDecimals)
                .map(JsonScan::exactText)
                .collect(Collectors.joining(", "));
        return exact.isEmpty()
                ? records
                : "(SELECT data.* REPLACE (%s) FROM %s POSITIONAL JOIN read_json_objects(%s) AS lines(line, path)) AS data"
                        .formatted(exact, records, arguments);
    }

    static boolean holdsDecimals(Field column) {
        return Schemas.within(column.type()).anyMatch(DecimalType.class::isInstance);
    }

    private static String exactText(Field column) {
        String name = KernelSql.identifier(column.name());
        String line =
                "regexp_replace(lines.line, %s, '\"\\1\\2\"', 'g')".formatted(KernelSql.string(STRING_OR_LONG_NUMBER));
        String structure = Json.write(Map.of(column.name(), KernelSql.type(withTextLeaves(column.type()))));
        // A plain key shows which lines need the trouble, unless it may be spelled with escapes.
        String doubtful = column.type() instanceof DecimalType && column.name().matches("\\w+")
                ? "\"" + column.name() + "\"\\s*:\\s*" + LONG_NUMBER + "|\\\\u00[3-7]"
                : LONG_NUMBER;
        return "CASE WHEN regexp_matches(lines.line, %2$s) AND data.%1$s IS NOT NULL THEN json_transform(%3$s, %4$s)[%5$s] ELSE data.%1$s END AS %1$s"
                .formatted(
                        name,
                        KernelSql.string(doubtful),
                        line,
                        KernelSql.string(structure),
                        KernelSql.string(column.name()));
    }

    private String value(Field column) {
        String value = "data." + KernelSql.identifier(column.name());
        return this == DECLARED ? parse(value, column.type(), column.name(), 0) : value;
    }

    private static DataType withTextLeaves(DataType type) {
        return switch (type) {
            case CodedType _ ->
                throw new IllegalArgumentException("The planner lets no " + type.typeName() + " reach a file");
            case ArrayType array -> new ArrayType(withTextLeaves(array.element()));
            case MapType map -> new MapType(Primitive.STRING, withTextLeaves(map.value()));
            case StructType struct ->
                new StructType(struct.fields().stream()
                        .map(field -> new Field(field.name(), withTextLeaves(field.type())))
                        .toList());
            case Primitive _, DecimalType _ -> Primitive.STRING;
        };
    }

    private static String parse(String value, DataType type, String column, int depth) {
        String item = "item" + depth;
        BiFunction<String, DataType, String> each = (list, element) ->
                "list_transform(%s, lambda %s: %s)".formatted(list, item, parse(item, element, column, depth + 1));
        return switch (type) {
            case CodedType _ ->
                throw new IllegalArgumentException("The planner lets no " + type.typeName() + " reach a file");
            case ArrayType array -> each.apply(value, array.element());
            case MapType map ->
                "map(" + each.apply("map_keys(" + value + ")", map.key()) + ", "
                        + each.apply("map_values(" + value + ")", map.value()) + ")";
            case StructType struct ->
                struct.fields().stream()
                        .map(field -> KernelSql.identifier(field.name()) + ": "
                                + parse(
                                        value + "[" + KernelSql.string(field.name()) + "]",
                                        field.type(),
                                        column,
                                        depth))
                        .collect(Collectors.joining(", ", "CASE WHEN " + value + " IS NOT NULL THEN {", "} END"));
            case Primitive.BINARY -> "from_base64(" + value + ")";
            case Primitive _, DecimalType _ -> TextValues.parse(value, type, column);
        };
    }
}
