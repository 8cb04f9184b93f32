package dev.pintail.functions;

import static dev.pintail.protocol.type.Primitive.INT;
import static dev.pintail.protocol.type.Primitive.STRING;
import static dev.pintail.protocol.type.Primitive.TIMESTAMP;
import static dev.pintail.protocol.type.Primitive.VOID;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.type.ArrayType;
import dev.pintail.protocol.type.CodedType;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.DecimalType;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.MapType;
import dev.pintail.protocol.type.NanoTimestampType;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.protocol.type.StructType;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Functions that look into JSON text, and that write it. */
final class JsonFunctions {
    private static final String TIME_PATTERN = "yyyy-MM-dd'T'HH:mm:ss.SSS";

    private JsonFunctions() {}

    static void define(Registry registry) {
        registry.callback(
                "json_path",
                List.of(STRING, STRING),
                STRING,
                values -> JsonPath.of((String) values.get(1)).find((String) values.get(0)));
        registry.callback("json_length", List.of(STRING), INT, values -> JsonText.length((String) values.getFirst()));
        registry.callback("json_keys", List.of(STRING), STRING, values -> JsonText.keys((String) values.getFirst()));
        registry.callback(
                "json_string", List.of(STRING), STRING, values -> JsonText.quoted((String) values.getFirst()));
        registry.callback(
                "json_decimal",
                List.of(STRING),
                STRING,
                values -> new BigDecimal((String) values.getFirst()).toString());
        registry.scalar("get_json_object", call -> onText(call, 2, STRING, "pintail_json_path($0, $1)"));
        registry.scalar("json_array_length", call -> onText(call, 1, INT, "pintail_json_length($0)"));
        registry.scalar(
                "json_object_keys",
                call -> onText(call, 1, TextLists.TYPE, TextLists.unpacked("pintail_json_keys($0)")));
        registry.routine("json_tuple", _ -> operands -> JsonText.members(operands.text(0), operands.list(1)));
        registry.scalar("json_tuple", JsonFunctions::tuple);
        registry.scalar("to_json", call -> {
            if (call.size() == 2) {
                throw call.unsupported("with options");
            }
            call.requireSize(1);
            if (!Types.isNested(call.type(0))) {
                throw call.mismatch("an array, a map or a struct");
            }
            if (!hasPlainKeys(call.type(0))) {
                throw call.unsupported("on a map whose keys are not strings or integers");
            }
            return call.as(
                    call.types(),
                    STRING,
                    terms ->
                            CollectionFunctions.exactly(written(terms.getFirst().sql(), call.type(0)), STRING));
        });
    }

    /** An array of the one row, which the planner opens. */
    private static ScalarCall tuple(Call call) {
        call.requireAtLeast(2);
        List<DataType> parameters = call.requireExactly(Collections.nCopies(call.size(), STRING));
        StructType row = new StructType(IntStream.range(0, call.size() - 1)
                .mapToObj(i -> new Field("c" + i, STRING))
                .toList());
        Routine routine = new Routine(List.of(STRING, TextLists.TYPE), row);
        return call.as(
                parameters,
                new ArrayType(row),
                terms -> CollectionFunctions.exactly(
                        "["
                                + routine.call(
                                        call.name(),
                                        List.of(
                                                terms.getFirst().sql(),
                                                "[" + Sql.join(terms.subList(1, terms.size()), ", ") + "]"))
                                + "]",
                        new ArrayType(row)));
    }

    private static ScalarCall onText(Call call, int size, DataType type, String template) {
        call.requireSize(size);
        IntStream.range(0, size).forEach(i -> call.require(i, STRING::equals, "strings"));
        return call.as(Collections.nCopies(size, STRING), type, template);
    }

    /** The JSON of a value, or null if it is null. */
    private static String written(String sql, DataType type) {
        return switch (type) {
            case ArrayType array -> enclosed("[", NestedCasts.each(sql, part -> orNull(part, array.element())), "]");
            case MapType map ->
                enclosed("{", NestedCasts.each("map_entries(" + sql + ")", entry -> entry(entry, map)), "}");
            case StructType struct -> Sql.share(sql, shared -> object(shared, struct.fields()));
            case DecimalType _ -> "pintail_json_decimal(" + text(sql, type) + ")";
            case Primitive.FLOAT, Primitive.DOUBLE ->
                "regexp_replace(" + text(sql, type) + ", '^(NaN|-?Infinity)', '\"\\1\"')";
            case Primitive.VOID,
                    Primitive.BOOLEAN,
                    Primitive.TINYINT,
                    Primitive.SMALLINT,
                    Primitive.INT,
                    Primitive.BIGINT -> text(sql, type);
            case Primitive.BINARY -> quoted("to_base64(" + sql + ")");
            case Primitive.TIMESTAMP, Primitive.TIMESTAMP_NTZ ->
                quoted(DateFormatFunctions.written(
                        sql, type, KernelSql.string(type == TIMESTAMP ? TIME_PATTERN + "XXXXX" : TIME_PATTERN)));
            case NanoTimestampType _ ->
                throw new PintailException(
                        ErrorCode.UNSUPPORTED, "to_json of " + type.typeName() + " is not supported");
            case CodedType _ -> quoted(text(sql, type));
            case Primitive _ -> quoted(text(sql, type));
        };
    }

    /** A field that is null is left out. */
    private static String object(String struct, List<Field> fields) {
        return IntStream.range(0, fields.size())
                .mapToObj(i -> KernelSql.string(JsonText.quoted(fields.get(i).name()) + ":") + " || "
                        + written(NestedCasts.field(struct, i), fields.get(i).type()))
                .collect(Collectors.joining(
                        ", ", "CASE WHEN " + struct + " IS NOT NULL THEN '{' || concat_ws(',', ", ") || '}' END"));
    }

    private static String entry(String entry, MapType map) {
        return quoted(text(NestedCasts.field(entry, 0), map.key())) + " || ':' || "
                + orNull(NestedCasts.field(entry, 1), map.value());
    }

    private static String orNull(String sql, DataType type) {
        return "coalesce(" + written(sql, type) + ", 'null')";
    }

    private static String enclosed(String open, String texts, String close) {
        return "('" + open + "' || array_to_string(" + texts + ", ',') || '" + close + "')";
    }

    private static String text(String sql, DataType type) {
        return StringCasts.format(type).apply(Term.of(sql, type)).sql();
    }

    private static String quoted(String sql) {
        return "pintail_json_string(" + sql + ")";
    }

    /** Spark writes other keys in the form in which it holds them, such as a date's count of days. */
    private static boolean hasPlainKeys(DataType type) {
        return switch (type) {
            case ArrayType array -> hasPlainKeys(array.element());
            case MapType map ->
                (map.key() == STRING || map.key() == VOID || Types.isInteger(map.key())) && hasPlainKeys(map.value());
            case StructType struct -> struct.fields().stream().map(Field::type).allMatch(JsonFunctions::hasPlainKeys);
            default -> true;
        };
    }
}
