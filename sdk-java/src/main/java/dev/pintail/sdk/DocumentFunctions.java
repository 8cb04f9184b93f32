package dev.pintail.sdk;

import dev.pintail.protocol.type.DataType;
import java.util.Map;
import java.util.stream.Stream;

/** The part of {@link functions} for JSON, CSV and XML. */
@SuppressWarnings("checkstyle:MethodName") // Spark's names.
abstract sealed class DocumentFunctions extends TimeFunctions permits functions {
    public static Column from_json(Column column, DataType schema) {
        return Column.call("from_json", column, schema.typeName());
    }

    public static Column from_json(Column column, DataType schema, Map<String, String> options) {
        return Column.call("from_json", column, schema.typeName(), mapOf(options));
    }

    /** Takes the schema as SQL, such as {@code "id BIGINT, name STRING"}. */
    public static Column from_json(Column column, String schema, Map<String, String> options) {
        return Column.call("from_json", column, schema, mapOf(options));
    }

    public static Column to_json(Column column) {
        return Column.call("to_json", column);
    }

    public static Column to_json(Column column, Map<String, String> options) {
        return Column.call("to_json", column, mapOf(options));
    }

    public static Column schema_of_json(String text) {
        return Column.call("schema_of_json", text);
    }

    public static Column from_csv(Column column, DataType schema) {
        return Column.call("from_csv", column, schema.typeName());
    }

    public static Column from_csv(Column column, DataType schema, Map<String, String> options) {
        return Column.call("from_csv", column, schema.typeName(), mapOf(options));
    }

    /** Takes the schema as SQL, such as {@code "id BIGINT, name STRING"}. */
    public static Column from_csv(Column column, String schema, Map<String, String> options) {
        return Column.call("from_csv", column, schema, mapOf(options));
    }

    public static Column to_csv(Column column) {
        return Column.call("to_csv", column);
    }

    public static Column to_csv(Column column, Map<String, String> options) {
        return Column.call("to_csv", column, mapOf(options));
    }

    public static Column schema_of_csv(String text) {
        return Column.call("schema_of_csv", text);
    }

    public static Column from_xml(Column column, DataType schema) {
        return Column.call("from_xml", column, schema.typeName());
    }

    public static Column from_xml(Column column, DataType schema, Map<String, String> options) {
        return Column.call("from_xml", column, schema.typeName(), mapOf(options));
    }

    /** Takes the schema as SQL, such as {@code "id BIGINT, name STRING"}. */
    public static Column from_xml(Column column, String schema, Map<String, String> options) {
        return Column.call("from_xml", column, schema, mapOf(options));
    }

    public static Column to_xml(Column column) {
        return Column.call("to_xml", column);
    }

    public static Column to_xml(Column column, Map<String, String> options) {
        return Column.call("to_xml", column, mapOf(options));
    }

    public static Column schema_of_xml(String text) {
        return Column.call("schema_of_xml", text);
    }

    public static Column from_json(Column column, Column schema) {
        return Column.call("from_json", column, schema);
    }

    public static Column get_json_object(Column column, String path) {
        return Column.call("get_json_object", column, path);
    }

    public static Column json_tuple(Column column, String... names) {
        return Column.call(
                "json_tuple", Stream.concat(Stream.of(column), Stream.of(names)).toArray());
    }

    public static Column xpath(Column column, Column path) {
        return Column.call("xpath", column, path);
    }

    public static Column xpath_string(Column column, Column path) {
        return Column.call("xpath_string", column, path);
    }

    private static Column mapOf(Map<String, String> options) {
        return Column.call(
                "map",
                options.entrySet().stream()
                        .flatMap(option -> Stream.of(option.getKey(), option.getValue()))
                        .toArray());
    }
}
