package dev.pintail.connectors.json;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pintail.connectors.format.Schemas;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.ArrayType;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.DecimalType;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.protocol.type.StructType;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What has been seen at one place in a file's objects. It settles on a type that changes none of those values. */
final class JsonShape {
    /** The key that stands in an empty object, and is no field. */
    static final String FILLER = "_pintail_empty";

    private static final DataType HUGE_INTEGER = new DecimalType(DecimalType.MAX_PRECISION, 0);

    private final Set<Kind> kinds = EnumSet.noneOf(Kind.class);
    private final SortedMap<String, JsonShape> fields = new TreeMap<>();
    private final int depth;
    private @Nullable JsonShape element;

    JsonShape(int depth) {
        if (depth > Schemas.MAX_DEPTH) {
            throw tooDeep();
        }
        this.depth = depth;
    }

    static PintailException tooDeep() {
        return new PintailException(ErrorCode.LIMIT_EXCEEDED, "The JSON is nested over " + Schemas.MAX_DEPTH + " deep");
    }

    /** Takes in a field of an object. */
    void addField(String name, Structure structure) {
        if (!name.equals(FILLER)) {
            fields.computeIfAbsent(name, _ -> new JsonShape(depth + 1)).add(structure);
        }
    }

    private void add(Structure structure) {
        JsonNode plain = structure.plain();
        if (plain.isObject()) {
            kinds.add(Kind.OBJECT);
            plain.fieldNames().forEachRemaining(name -> addField(name, structure.at(node -> node.path(name))));
        } else if (plain.isArray()) {
            kinds.add(Kind.ARRAY);
            addElement(structure.at(node -> node.path(0)));
        } else if (!plain.asText().equals("NULL")) {
            kinds.add(leaf(structure));
        }
    }

    private void addElement(Structure structure) {
        JsonShape shape = Objects.requireNonNullElseGet(element, () -> new JsonShape(depth + 1));
        element = shape;
        shape.add(structure);
    }

    private static Kind leaf(Structure structure) {
        boolean huge = !structure.withoutHuge().equals(structure.plain());
        boolean isLong = !structure.withoutLong().equals(structure.plain());
        return switch (structure.plain().asText()) {
            case "BOOLEAN" -> Kind.BOOLEAN;
            case "UBIGINT", "BIGINT", "HUGEINT" -> huge ? Kind.HUGE : isLong ? Kind.LONG : Kind.INTEGER;
            case "DOUBLE" ->
                structure.withoutHuge().asText().equals("BOOLEAN") ? Kind.HUGE : isLong ? Kind.TEXT : Kind.DOUBLE;
            default -> Kind.TEXT;
        };
    }

    /** An object's fields, in order of name as in Spark. */
    List<Field> fields() {
        return fields.entrySet().stream()
                .map(field -> new Field(field.getKey(), field.getValue().type()))
                .toList();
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

    /**
     * The kernel's account of a value's structure, which does not tell how long an integer is. So it comes three times:
     * as it is, and with certain integers replaced by {@code true}.
     *
     * @param withoutLong less the integers that a double could not hold
     * @param withoutHuge less those that a BIGINT could not hold
     */
    record Structure(JsonNode plain, JsonNode withoutLong, JsonNode withoutHuge) {
        Structure at(UnaryOperator<JsonNode> step) {
            return new Structure(step.apply(plain), step.apply(withoutLong), step.apply(withoutHuge));
        }
    }

    private enum Kind {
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
