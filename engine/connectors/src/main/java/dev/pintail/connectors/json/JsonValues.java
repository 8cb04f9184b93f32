package dev.pintail.connectors.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pintail.connectors.format.Schemas;
import dev.pintail.connectors.text.ValueParser;
import dev.pintail.protocol.type.ArrayType;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.DecimalType;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.MapType;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.protocol.type.StructType;
import java.io.IOException;
import java.io.StringWriter;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Fits one JSON object to declared columns by Spark's rules, with each leaf as text that the kernel can cast. */
final class JsonValues {
    private static final JsonFactory JSON = new JsonFactoryBuilder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final Pattern SECONDS = Pattern.compile("-?\\d{1,11}");

    private final JsonParser parser;
    private final ValueParser values;
    private @Nullable String problem;

    /**
     * An object with the values that fit.
     *
     * @param problem describes the first that did not
     */
    record Conformed(ObjectNode object, @Nullable String problem) {
        static Conformed nothing(String problem) {
            return new Conformed(NODES.objectNode(), problem);
        }
    }

    private JsonValues(JsonParser parser, ValueParser values) {
        this.parser = parser;
        this.values = values;
    }

    static Conformed conform(String object, List<Field> columns, ValueParser values) throws IOException {
        try (JsonParser parser = JSON.createParser(object)) {
            parser.nextToken();
            JsonValues reading = new JsonValues(parser, values);
            return new Conformed(reading.struct(columns, ""), reading.problem);
        }
    }

    /** The value that starts at the parser's token, on one line, with its numbers as they were written. */
    static String text(JsonParser parser) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator copy = JSON.createGenerator(text)) {
            int depth = 0;
            do {
                JsonToken token = parser.currentToken();
                depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
                if (token.isNumeric()) {
                    copy.writeNumber(parser.getText());
                } else {
                    copy.copyCurrentEvent(parser);
                }
            } while (depth > 0 && parser.nextToken() != null);
        }
        return text.toString();
    }

    /** A field that does not fit is left out, and the others are kept. */
    private ObjectNode struct(List<Field> fields, String prefix) throws IOException {
        ObjectNode object = NODES.objectNode();
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            String name = key;
            Optional<Field> field =
                    fields.stream().filter(each -> each.name().equals(name)).findFirst();
            parser.nextToken();
            if (field.isPresent()) {
                value(field.get().type(), prefix + name).ifPresent(value -> object.set(name, value));
            } else {
                parser.skipChildren();
            }
        }
        return object;
    }

    private Optional<JsonNode> value(DataType type, String path) throws IOException {
        JsonToken token = parser.currentToken();
        return switch (type) {
            case StructType struct
            when token == JsonToken.START_OBJECT -> Optional.of(struct(struct.fields(), path + "."));
            case ArrayType array when token == JsonToken.START_ARRAY -> array(array, path);
            case MapType map when token == JsonToken.START_OBJECT -> map(map, path);
            default -> token == JsonToken.VALUE_NULL ? Optional.of(NODES.nullNode()) : leaf(type, path);
        };
    }

    /** One element that does not fit spoils the array, and likewise a map. */
    private Optional<JsonNode> array(ArrayType type, String path) throws IOException {
        ArrayNode array = NODES.arrayNode();
        int elements = 0;
        for (; parser.nextToken() != JsonToken.END_ARRAY; elements++) {
            value(type.element(), path).ifPresent(array::add);
        }
        return array.size() == elements ? Optional.of(array) : Optional.empty();
    }

    private Optional<JsonNode> map(MapType type, String path) throws IOException {
        ObjectNode map = NODES.objectNode();
        int entries = 0;
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName(), entries++) {
            Optional<String> fitted = noted(values.parse(key, type.key()), key, type.key(), path);
            parser.nextToken();
            value(type.value(), path).ifPresent(value -> fitted.ifPresent(name -> map.set(name, value)));
        }
        return map.size() == entries ? Optional.of(map) : Optional.empty();
    }

    private Optional<JsonNode> leaf(DataType type, String path) throws IOException {
        JsonToken token = parser.currentToken();
        boolean quoted = token == JsonToken.VALUE_STRING;
        String text = quoted ? parser.getText() : text(parser);
        Optional<String> value = switch (type) {
            case Primitive.STRING -> Optional.of(text);
            case Primitive.BINARY -> Optional.of(text).filter(_ -> quoted && isBase64(text));
            case Primitive _
            when type == Primitive.TIMESTAMP && !quoted && SECONDS.matcher(text).matches() ->
                Optional.of(Instant.ofEpochSecond(Long.parseLong(text)).toString());
            case Primitive.DATE, Primitive.TIMESTAMP, Primitive.TIMESTAMP_NTZ ->
                values.castable(text, type).filter(_ -> quoted);
            case Primitive.FLOAT, Primitive.DOUBLE ->
                quoted ? values.notFinite(text) : ValueParser.USUAL.castable(text, type);
            case DecimalType _ -> (quoted ? values : ValueParser.USUAL).castable(text, type);
            default -> ValueParser.USUAL.parse(text, type).filter(_ -> !quoted && !Schemas.isNested(type));
        };
        return noted(value, text, type, path).map(NODES::textNode);
    }

    private static boolean isBase64(String text) {
        return text.length() % 4 == 0 && text.matches("[A-Za-z0-9+/]*+={0,2}");
    }

    private Optional<String> noted(Optional<String> value, String text, DataType type, String path) {
        if (value.isEmpty() && problem == null) {
            problem = ValueParser.misfit(text, type, path);
        }
        return value;
    }
}
