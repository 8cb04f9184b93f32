package dev.pintail.connectors.json;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.pintail.connectors.format.LocalFile;
import dev.pintail.connectors.format.Schemas;
import dev.pintail.connectors.format.Selects;
import dev.pintail.connectors.text.Gzip;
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
import dev.pintail.storage.IoFailures;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.LineNumberReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** How tasks read a table's files. */
enum JsonScan {
    /** Each line's text, for inference. */
    LINES,
    /** Columns whose types were inferred, so that every value fits. */
    INFERRED,
    /** Columns whose types the user gave. Values are read as text and checked. */
    DECLARED;

    private static final String OPTION = "reading";

    /** Captures a string's content, or a number with more digits than a double is sure to keep. */
    private static final String STRING_OR_LONG_NUMBER =
            "\"((?:[^\"\\\\]|\\\\.)*)\"|(-?\\d[\\d.]{15,}(?:[eE][+-]?\\d+)?)";

    private static final ObjectReader ONE_VALUE = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build()
            .reader();

    static JsonScan of(Map<String, String> settled) {
        return valueOf(settled.getOrDefault(OPTION, ""));
    }

    Map<String, String> settled() {
        return Map.of(OPTION, name());
    }

    String query(Scan scan, TextScanner.Batch batch) {
        String arguments = batch.arguments() + ", format = 'newline_delimited'";
        if (this == LINES || scan.columns().isEmpty()) {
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
                + (this == DECLARED ? withExactDecimals(scan, records, arguments) : records);
    }

    /**
     * The kernel's parser turns every fraction into a double. So columns that hold decimals are taken from a second
     * reading of each line, in which long numbers are quoted. The first reading still checks their structure.
     */
    private static String withExactDecimals(Scan scan, String records, String arguments) {
        String exact = scan.columns().stream()
                .distinct()
                .map(scan.schema()::get)
                .filter(column -> Schemas.within(column.type()).anyMatch(DecimalType.class::isInstance))
                .map(JsonScan::exactText)
                .collect(Collectors.joining(", "));
        return exact.isEmpty()
                ? records
                : "(SELECT data.* REPLACE (%s) FROM %s POSITIONAL JOIN read_json_objects(%s) AS lines(line, path)) AS data"
                        .formatted(exact, records, arguments);
    }

    private static String exactText(Field column) {
        String name = KernelSql.identifier(column.name());
        String line =
                "regexp_replace(lines.line, %s, '\"\\1\\2\"', 'g')".formatted(KernelSql.string(STRING_OR_LONG_NUMBER));
        String structure = Json.write(Map.of(column.name(), KernelSql.type(withTextLeaves(column.type()))));
        return "CASE WHEN data.%s IS NOT NULL THEN json_transform(%s, %s)[%s] END AS %s"
                .formatted(name, line, KernelSql.string(structure), KernelSql.string(column.name()), name);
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

    /** Finds the bad line itself, since the kernel's count is off by blank lines and by the kind of error. */
    static Optional<String> diagnose(TextScanner scanner, LocalFile file, String kernelMessage) {
        if (!kernelMessage.contains("JSON")) {
            return Optional.empty();
        }
        try (InputStream bytes = Files.newInputStream(file.path());
                LineNumberReader lines = new LineNumberReader(
                        new InputStreamReader(Gzip.decode(file.source(), bytes), StandardCharsets.UTF_8))) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                if (!line.isBlank() && !isObject(line)) {
                    return Optional.of(scanner.place(file, lines.getLineNumber())
                            + ": not a JSON object with distinct keys. JSON Lines has one whole object on each line");
                }
            }
            return Optional.empty();
        } catch (IOException e) {
            throw IoFailures.of(file.source().location(), e);
        }
    }

    private static boolean isObject(String line) {
        try {
            return ONE_VALUE.readTree(line).isObject();
        } catch (JsonProcessingException malformed) {
            return false;
        }
    }
}
