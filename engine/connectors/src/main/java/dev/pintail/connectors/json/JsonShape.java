package dev.pintail.connectors.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.pintail.connectors.format.Schemas;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.ArrayType;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.DecimalType;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.protocol.type.StructType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What has been seen at one place in a file's objects. It settles on a type that changes none of those values. */
final class JsonShape {
    private static final int MOST_PLACES = 50_000;

    /** A double holds this many digits exactly. */
    private static final int DOUBLE_DIGITS = 15;

    private static final DataType HUGE_INTEGER = new DecimalType(DecimalType.MAX_PRECISION, 0);

    /** The steps of a path: this one to an array's elements, and the other with a name after it to a field. */
    private static final String TO_ELEMENT = "[]";

    private static final String TO_FIELD = ".";

    private final Set<Kind> kinds = EnumSet.noneOf(Kind.class);
    private final Map<String, JsonShape> fields = new HashMap<>();
    private final List<String> path;

    /** Every place within the objects. All of their shapes share the list. */
    private final List<JsonShape> places;

    private @Nullable JsonShape element;

    /** The kinds of value that were seen at one place. */
    record Finding(List<String> path, Set<Kind> kinds) {}

    /** The shape of whole objects, before any is seen. */
    JsonShape() {
        this(List.of(), new ArrayList<>());
    }

    private JsonShape(List<String> path, List<JsonShape> places) {
        this.path = path;
        this.places = places;
    }

    /** Takes in the value that starts at the parser's token. */
    void add(JsonParser parser) throws IOException {
        switch (parser.currentToken()) {
            case START_OBJECT -> {
                kinds.add(Kind.OBJECT);
                for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                    parser.nextToken();
                    field(name).add(parser);
                }
            }
            case START_ARRAY -> {
                kinds.add(Kind.ARRAY);
                JsonShape elements = element();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    elements.add(parser);
                }
            }
            case VALUE_NUMBER_INT -> kinds.add(integer(parser));
            case VALUE_NUMBER_FLOAT -> kinds.add(Kind.DOUBLE);
            case VALUE_TRUE, VALUE_FALSE -> kinds.add(Kind.BOOLEAN);
            case VALUE_NULL -> {}
            default -> kinds.add(Kind.TEXT);
        }
    }

    /** Takes in what was seen of other objects. */
    void add(Finding finding) {
        JsonShape place = this;
        for (String step : finding.path()) {
            place = step.equals(TO_ELEMENT) ? place.element() : place.field(step.substring(TO_FIELD.length()));
        }
        place.kinds.addAll(finding.kinds());
    }

    /** All that has been seen within the objects. */
    List<Finding> findings() {
        return places.stream()
                .map(place -> new Finding(place.path, place.kinds))
                .toList();
    }

    /** An object's fields, in order of name as in Spark. */
    List<Field> fields() {
        return fields.entrySet().stream()
                .sorted(Map.Entry.comparingByKey())
                .map(field -> new Field(field.getKey(), field.getValue().type()))
                .toList();
    }

    private JsonShape field(String name) {
        JsonShape known = fields.get(name);
        return known != null ? known : fields.computeIfAbsent(name, _ -> below(TO_FIELD + name));
    }

    private JsonShape element() {
        if (element == null) {
            element = below(TO_ELEMENT);
        }
        return element;
    }

    private JsonShape below(String step) {
        if (path.size() == Schemas.MAX_DEPTH) {
            throw new PintailException(
                    ErrorCode.LIMIT_EXCEEDED, "The JSON is nested over " + Schemas.MAX_DEPTH + " deep");
        }
        if (places.size() == MOST_PLACES) {
            throw new PintailException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The JSON has over " + MOST_PLACES
                            + " fields. Give it a schema, with a map for keys that are data");
        }
        JsonShape place =
                new JsonShape(Stream.concat(path.stream(), Stream.of(step)).toList(), places);
        places.add(place);
        return place;
    }

    private static Kind integer(JsonParser parser) throws IOException {
        if (parser.getTextLength() <= DOUBLE_DIGITS) {
            return Kind.INTEGER;
        }
        int digits = parser.getText().replace("-", "").length();
        if (parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER) {
            return digits <= DecimalType.MAX_PRECISION ? Kind.HUGE : Kind.TEXT;
        }
        return digits <= DOUBLE_DIGITS ? Kind.INTEGER : Kind.LONG;
    }

    private DataType type() {
        if (only(Kind.INTEGER, Kind.LONG)) {
            return Primitive.BIGINT;
        }
        if (only(Kind.INTEGER, Kind.LONG, Kind.HUGE)) {
            return HUGE_INTEGER;
        }
        if (only(Kind.INTEGER, Kind.DOUBLE)) {
            return Primitive.DOUBLE;
        }
        if (only(Kind.BOOLEAN)) {
            return Primitive.BOOLEAN;
        }
        if (only(Kind.ARRAY) && element != null) {
            return new ArrayType(element.type());
        }
        return only(Kind.OBJECT) && !fields.isEmpty() ? new StructType(fields()) : Primitive.STRING;
    }

    private boolean only(Kind... allowed) {
        return !kinds.isEmpty() && Set.of(allowed).containsAll(kinds);
    }

    enum Kind {
        INTEGER,
        LONG,
        HUGE,
        DOUBLE,
        BOOLEAN,
        TEXT,
        ARRAY,
        OBJECT
    }
}
