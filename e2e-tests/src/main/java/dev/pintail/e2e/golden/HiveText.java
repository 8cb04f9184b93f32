package dev.pintail.e2e.golden;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.pintail.protocol.type.ArrayType;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.MapType;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.protocol.type.StructType;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Rewrites a result in JSON Lines as Spark's suite prints rows, which is how Hive does. */
final class HiveText {
    private static final JsonFactory JSON = new JsonFactory();

    private final Function<byte[], String> binary;

    /** The style is a value of {@code spark.sql.binaryOutputStyle}. */
    HiveText(String binaryStyle) {
        this.binary = binaryStyle.equals("HEX")
                ? HexFormat.of().withUpperCase()::formatHex
                : bytes -> new String(bytes, StandardCharsets.UTF_8);
    }

    List<List<String>> rows(List<Field> schema, InputStream result) throws IOException {
        List<List<String>> rows = new ArrayList<>();
        try (JsonParser json = JSON.createParser(result)) {
            while (json.nextToken() != null) {
                List<String> row = new ArrayList<>();
                for (Field field : schema) {
                    row.add(json.nextValue() == JsonToken.VALUE_NULL ? "NULL" : value(json, field.type()));
                }
                json.nextToken();
                rows.add(row);
            }
        }
        return rows;
    }

    private String value(JsonParser json, DataType type) throws IOException {
        List<String> parts = new ArrayList<>();
        if (type instanceof ArrayType array) {
            while (json.nextToken() != JsonToken.END_ARRAY) {
                parts.add(nested(json, array.element()));
            }
            return "[" + String.join(",", parts) + "]";
        }
        if (type instanceof MapType map) {
            while (json.nextValue() != JsonToken.END_OBJECT) {
                parts.add(key(json.currentName(), map.key()) + ":" + nested(json, map.value()));
            }
            Collections.sort(parts);
            return "{" + String.join(",", parts) + "}";
        }
        if (type instanceof StructType struct) {
            for (Field field : struct.fields()) {
                json.nextValue();
                parts.add('"' + field.name() + "\":" + nested(json, field.type()));
            }
            json.nextToken();
            return "{" + String.join(",", parts) + "}";
        }
        return scalar(json.getText(), type);
    }

    private String nested(JsonParser json, DataType type) throws IOException {
        return json.currentToken() == JsonToken.VALUE_NULL ? "null" : quoted(value(json, type), type);
    }

    /** A key arrives as Spark casts it to a string, which for a nested one is clear only if its parts are plain. */
    private String key(String text, DataType type) {
        if (type instanceof ArrayType array) {
            return parts(text).stream()
                    .map(part -> key(part, array.element()))
                    .collect(Collectors.joining(",", "[", "]"));
        }
        if (type instanceof StructType struct) {
            Iterator<String> parts = parts(text).iterator();
            return struct.fields().stream()
                    .map(field -> '"' + field.name() + "\":" + key(parts.next(), field.type()))
                    .collect(Collectors.joining(",", "{", "}"));
        }
        return quoted(scalar(text, type), type);
    }

    private static List<String> parts(String bracketed) {
        return List.of(bracketed.substring(1, bracketed.length() - 1).split(", ", -1));
    }

    private String scalar(String text, DataType type) {
        if (type == Primitive.BINARY) {
            return binary.apply(Base64.getDecoder().decode(text));
        }
        return type.typeName().startsWith("interval ") ? HiveIntervals.of(text) : text;
    }

    private static String quoted(String text, DataType type) {
        return type.typeName().matches("string.*|(var)?char.*") ? '"' + text + '"' : text;
    }
}
