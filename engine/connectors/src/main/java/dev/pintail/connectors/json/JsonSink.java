package dev.pintail.connectors.json;

import dev.pintail.connectors.format.Options;
import dev.pintail.connectors.format.Schemas;
import dev.pintail.connectors.format.Selects;
import dev.pintail.connectors.format.SinkFormat;
import dev.pintail.connectors.text.Compression;
import dev.pintail.connectors.text.TextLayout;
import dev.pintail.connectors.text.ValueWriter;
import dev.pintail.protocol.json.Json;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.type.ArrayType;
import dev.pintail.protocol.type.CodedType;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.DecimalType;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.MapType;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.protocol.type.StructType;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * Writes JSON Lines. Each line is built here and written as plain text, since the kernel's own writer keeps null
 * fields, drops a decimal's scale, widens floats and leaves NaN unquoted.
 */
public final class JsonSink implements SinkFormat {
    private final Compression compression;
    private final boolean writesNulls;
    private final ValueWriter values;
    private final String lineEnd;

    public JsonSink(Map<String, String> given) {
        Options options = Options.ofWrite(
                "writing JSON",
                given,
                Stream.concat(
                                Stream.of("ignoreNullFields", "lineSep", "compression", "encoding"),
                                ValueWriter.OPTIONS.stream())
                        .toList());
        lineEnd = TextLayout.lineEndOfWrite(options);
        values = new ValueWriter(given);
        compression = Compression.of(options);
        writesNulls = options.choice("ignoreNullFields", "true", "false").equals("false");
    }

    @Override
    public boolean holds(DataType type) {
        return Schemas.within(type).allMatch(part -> switch (part) {
            case MapType map -> !Schemas.isNested(map.key()) && map.key() != Primitive.BINARY;
            case Primitive leaf -> leaf == Primitive.VOID || Schemas.isStorable(leaf);
            default -> true;
        });
    }

    @Override
    public String select(List<Field> schema, IntFunction<String> value) {
        return object(schema, value, 0);
    }

    /** JSON text holds no control character, so with this delimiter nothing is ever quoted. */
    @Override
    public String copyOptions(List<Field> schema) {
        return "FORMAT csv, HEADER false, DELIMITER '\u0001', QUOTE '', ESCAPE '', NEW_LINE "
                + KernelSql.string(lineEnd) + ", " + compression.copyOption();
    }

    @Override
    public String extension() {
        return ".json" + compression.extension();
    }

    private String object(List<Field> fields, IntFunction<String> value, int depth) {
        String members = Selects.list(fields.size(), position -> {
            String json = json(value.apply(position), fields.get(position).type(), depth);
            return KernelSql.string(Json.write(fields.get(position).name()) + ":") + " || "
                    + (writesNulls ? orNull(json) : json);
        });
        return "'{' || concat_ws(',', " + members + ") || '}'";
    }

    /** The JSON text of a value, or null if the value is. */
    private String json(String value, DataType type, int depth) {
        String item = "item" + depth;
        return switch (type) {
            case CodedType _ ->
                throw new IllegalArgumentException("The planner lets no " + type.typeName() + " reach a file");
            case ArrayType array -> joined("[", value, item, orNull(json(item, array.element(), depth + 1)), "]");
            case MapType map -> {
                String key = quoted(values.text(item + ".key", map.key()));
                String entry = key + " || ':' || " + orNull(json(item + ".value", map.value(), depth + 1));
                yield joined("{", "map_entries(" + value + ")", item, entry, "}");
            }
            case StructType struct ->
                "CASE WHEN " + value + " IS NOT NULL THEN "
                        + object(
                                struct.fields(),
                                position -> "struct_extract_at(" + value + ", " + (position + 1) + ")",
                                depth)
                        + " END";
            case Primitive.BINARY -> quoted("to_base64(" + value + ")");
            case Primitive.STRING, Primitive.DATE, Primitive.TIMESTAMP, Primitive.TIMESTAMP_NTZ ->
                quoted(values.text(value, type));
            case Primitive.FLOAT, Primitive.DOUBLE ->
                "if(isfinite(%s), %s, %s)".formatted(value, values.text(value, type), quoted(values.text(value, type)));
            case Primitive _, DecimalType _ -> values.text(value, type);
        };
    }

    private static String joined(String open, String list, String item, String element, String close) {
        return "CASE WHEN %s IS NOT NULL THEN concat('%s', list_aggregate(list_transform(%s, lambda %s: %s), 'string_agg', ','), '%s') END"
                .formatted(list, open, list, item, element, close);
    }

    private static String quoted(String text) {
        return "CAST(to_json(" + text + ") AS VARCHAR)";
    }

    private static String orNull(String json) {
        return "coalesce(" + json + ", 'null')";
    }
}
