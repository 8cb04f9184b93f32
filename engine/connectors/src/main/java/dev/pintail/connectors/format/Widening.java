package dev.pintail.connectors.format;

import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.type.ArrayType;
import dev.pintail.protocol.type.CodedType;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.DecimalType;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.MapType;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.protocol.type.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which types hold every value of which others. Fields match by name, and one that is missing is null. */
public final class Widening {
    /** The digits that each integer type needs. */
    private static final Map<DataType, Integer> DIGITS =
            Map.of(Primitive.TINYINT, 3, Primitive.SMALLINT, 5, Primitive.INT, 10, Primitive.BIGINT, 19);

    private static final int DOUBLE_DIGITS = 15;

    private Widening() {}

    /** Whether a stored column can be read as the declared type with no value changed. */
    public static boolean allows(DataType stored, DataType declared) {
        Integer digits = DIGITS.get(stored);
        return stored.equals(declared)
                || stored == Primitive.VOID
                || switch (declared) {
                    case CodedType _ -> false;
                    case Primitive.DOUBLE -> stored == Primitive.FLOAT || (digits != null && digits <= DOUBLE_DIGITS);
                    case DecimalType wide ->
                        stored instanceof DecimalType narrow
                                ? narrow.scale() <= wide.scale() && wholeDigits(narrow) <= wholeDigits(wide)
                                : digits != null && digits <= wholeDigits(wide);
                    case ArrayType wide ->
                        stored instanceof ArrayType narrow && allows(narrow.element(), wide.element());
                    case MapType wide ->
                        stored instanceof MapType narrow
                                && allows(narrow.key(), wide.key())
                                && allows(narrow.value(), wide.value());
                    case StructType wide ->
                        stored instanceof StructType narrow
                                && wide.fields().stream()
                                        .allMatch(field -> named(narrow.fields(), field).stream()
                                                .allMatch(own -> allows(own.type(), field.type())));
                    default -> digits != null && digits < DIGITS.getOrDefault(declared, 0);
                };
    }

    /** The narrowest type that holds every value of both, if there is one. */
    public static Optional<DataType> merge(DataType first, DataType second) {
        if (first instanceof ArrayType one && second instanceof ArrayType other) {
            return merge(one.element(), other.element()).map(ArrayType::new);
        }
        if (first instanceof MapType one && second instanceof MapType other) {
            return merge(one.key(), other.key())
                    .flatMap(key -> merge(one.value(), other.value()).map(value -> new MapType(key, value)));
        }
        if (first instanceof StructType one && second instanceof StructType other) {
            return merge(one.fields(), other.fields()).map(StructType::new);
        }
        return Stream.of(
                        Optional.of(first),
                        Optional.of(second),
                        decimalFor(first, second),
                        Optional.<DataType>of(Primitive.DOUBLE))
                .flatMap(Optional::stream)
                .filter(wide -> allows(first, wide) && allows(second, wide))
                .findFirst();
    }

    /** The first's fields and then those that only the second has, unless no type holds the values of two with one name. */
    public static Optional<List<Field>> merge(List<Field> first, List<Field> second) {
        List<Field> merged = new ArrayList<>();
        for (Field field : first) {
            Optional<DataType> type =
                    merge(field.type(), named(second, field).orElse(field).type());
            if (type.isEmpty()) {
                return Optional.empty();
            }
            merged.add(new Field(field.name(), type.get()));
        }
        second.stream().filter(field -> named(first, field).isEmpty()).forEach(merged::add);
        return Optional.of(List.copyOf(merged));
    }

    private static Optional<DataType> decimalFor(DataType first, DataType second) {
        if (!(first instanceof DecimalType || second instanceof DecimalType)) {
            return Optional.empty();
        }
        int whole = 0;
        int scale = 0;
        for (DataType type : List.of(first, second)) {
            whole = Math.max(
                    whole, type instanceof DecimalType decimal ? wholeDigits(decimal) : DIGITS.getOrDefault(type, 0));
            scale = Math.max(scale, type instanceof DecimalType decimal ? decimal.scale() : 0);
        }
        return whole + scale > DecimalType.MAX_PRECISION
                ? Optional.empty()
                : Optional.of(new DecimalType(whole + scale, scale));
    }

    /** A kernel expression for a stored value, as a type that {@link #allows} it. */
    public static String read(String value, DataType stored, DataType wanted) {
        return read(value, stored, wanted, 0);
    }

    private static String read(String value, DataType stored, DataType wanted, int depth) {
        String item = "item" + depth;
        String each = "list_transform(%s, lambda " + item + ": %s)";
        if (stored.equals(wanted)) {
            return KernelSql.cast(value, wanted);
        }
        if (stored instanceof ArrayType from && wanted instanceof ArrayType to) {
            return each.formatted(value, read(item, from.element(), to.element(), depth + 1));
        }
        if (stored instanceof MapType from && wanted instanceof MapType to) {
            return "map(" + each.formatted("map_keys(" + value + ")", read(item, from.key(), to.key(), depth + 1))
                    + ", "
                    + each.formatted("map_values(" + value + ")", read(item, from.value(), to.value(), depth + 1))
                    + ")";
        }
        if (stored instanceof StructType from && wanted instanceof StructType to) {
            return to.fields().stream()
                    .map(field -> KernelSql.identifier(field.name()) + ": "
                            + named(from.fields(), field)
                                    .map(own -> read(
                                            value + "[" + KernelSql.string(own.name()) + "]",
                                            own.type(),
                                            field.type(),
                                            depth))
                                    .orElse(KernelSql.cast("NULL", field.type())))
                    .collect(Collectors.joining(", ", "CASE WHEN " + value + " IS NOT NULL THEN {", "} END"));
        }
        return KernelSql.cast(value, wanted);
    }

    /** The one of these fields that has the other's name, whatever its case. */
    public static Optional<Field> named(List<Field> fields, Field other) {
        return Schemas.position(fields, other.name()).map(fields::get);
    }

    private static int wholeDigits(DecimalType type) {
        return type.precision() - type.scale();
    }
}
