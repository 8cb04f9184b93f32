package dev.pintail.functions;

import static dev.pintail.protocol.type.Primitive.BIGINT;
import static dev.pintail.protocol.type.Primitive.BOOLEAN;
import static dev.pintail.protocol.type.Primitive.DOUBLE;
import static dev.pintail.protocol.type.Primitive.STRING;
import static dev.pintail.protocol.type.Primitive.VOID;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.ArrayType;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.DecimalType;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.StructType;
import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Infers the type of one JSON text, for {@code schema_of_json}. Void stands for a type that is not yet known. */
record JsonTypes(TextOptions options) {
    static final Set<String> OPTIONS = Set.of("primitivesasstring", "prefersdecimal");

    String of(String text) {
        try (JsonParser parser = JsonReader.factory(options).createParser(text)) {
            DataType type = parser.nextToken() == null ? VOID : infer(parser);
            return settled(type)
                    .map(TextSchema::spelled)
                    .orElse(type instanceof ArrayType ? "ARRAY<STRUCT<>>" : "STRUCT<>");
        } catch (IOException _) {
            throw new PintailException(ErrorCode.INVALID_VALUE, Texts.quote(text) + " is not JSON");
        }
    }

    private DataType infer(JsonParser parser) throws IOException {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.START_OBJECT) {
            List<Field> fields = new ArrayList<>();
            while (parser.nextValue() != JsonToken.END_OBJECT) {
                fields.add(new Field(parser.currentName(), infer(parser)));
            }
            return new StructType(
                    fields.stream().sorted(Comparator.comparing(Field::name)).toList());
        }
        if (token == JsonToken.START_ARRAY) {
            DataType element = VOID;
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                element = both(element, infer(parser));
            }
            return new ArrayType(element);
        }
        return token == JsonToken.VALUE_NULL || parser.getTextLength() == 0 ? VOID : scalar(token, parser.getText());
    }

    private DataType scalar(JsonToken token, String text) {
        Optional<DataType> decimal = Decimals.typeOf(text);
        Optional<DataType> preferred =
                decimal.filter(_ -> options.flag("prefersdecimal").orElse(false));
        if (token == JsonToken.VALUE_STRING) {
            return preferred.orElse(STRING);
        }
        if (options.flag("primitivesasstring").orElse(false)) {
            return STRING;
        }
        if (token == JsonToken.VALUE_NUMBER_INT) {
            return new BigInteger(text).bitLength() < Long.SIZE ? BIGINT : decimal.orElse(DOUBLE);
        }
        return token.isBoolean() ? BOOLEAN : preferred.orElse(DOUBLE);
    }

    private static DataType both(DataType first, DataType second) {
        if (first.equals(second) || first == VOID || second == VOID) {
            return first == VOID ? second : first;
        }
        if (Types.isExact(first) && Types.isExact(second)) {
            DecimalType wider = Decimals.wider(Decimals.holding(first), Decimals.holding(second));
            return wider.scale()
                            < Math.max(
                                    Decimals.holding(first).scale(),
                                    Decimals.holding(second).scale())
                    ? DOUBLE
                    : wider;
        }
        if (first instanceof ArrayType left && second instanceof ArrayType right) {
            return new ArrayType(both(left.element(), right.element()));
        }
        if (first instanceof StructType left && second instanceof StructType right) {
            Map<String, DataType> fields = Stream.concat(left.fields().stream(), right.fields().stream())
                    .collect(Collectors.toMap(Field::name, Field::type, JsonTypes::both, TreeMap::new));
            return new StructType(fields.entrySet().stream()
                    .map(field -> new Field(field.getKey(), field.getValue()))
                    .toList());
        }
        return Types.isNumber(first) && Types.isNumber(second) ? DOUBLE : STRING;
    }

    /** What is still unknown is a string, and a struct with no fields is left out. */
    private static Optional<DataType> settled(DataType type) {
        return switch (type) {
            case ArrayType array -> settled(array.element()).map(ArrayType::new);
            case StructType struct ->
                Optional.of(struct.fields().stream()
                                .filter(field -> !field.name().isEmpty())
                                .flatMap(field ->
                                        settled(field.type()).map(known -> new Field(field.name(), known)).stream())
                                .toList())
                        .filter(fields -> !fields.isEmpty())
                        .map(StructType::new);
            default -> Optional.of(type == VOID ? STRING : type);
        };
    }
}
