package dev.pintail.connectors.decoded;

import dev.pintail.connectors.format.RowReader;
import dev.pintail.connectors.format.Schemas;
import dev.pintail.connectors.format.Widening;
import dev.pintail.protocol.type.ArrayType;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.DecimalType;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.MapType;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.protocol.type.StructType;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Matches what a file stores with a table's types. Fields match by name at any depth, and one that a file lacks is null. */
final class ByName {
    private ByName() {}

    /** Changes a value that is not null, in the form that {@link RowReader} describes. */
    @FunctionalInterface
    interface Conversion {
        Conversion NONE = value -> value;

        Object apply(Object value);

        default @Nullable Object applyOrNull(@Nullable Object value) {
            return value == null ? null : apply(value);
        }
    }

    /** How to read what is stored as the wanted type, unless that could change a value. */
    static Optional<Conversion> conversion(DataType stored, DataType wanted) {
        if (stored.equals(wanted) || stored == Primitive.VOID) {
            return Optional.of(Conversion.NONE);
        }
        return switch (wanted) {
            case StructType struct when stored instanceof StructType own -> fields(own.fields(), struct.fields());
            case ArrayType array
            when stored instanceof ArrayType own ->
                conversion(own.element(), array.element()).map(ByName::each);
            case MapType map
            when stored instanceof MapType own ->
                conversion(entry(own), entry(map)).map(ByName::each);
            default -> Optional.of(number(wanted)).filter(_ -> Widening.allows(stored, wanted));
        };
    }

    private static Optional<Conversion> fields(List<Field> stored, List<Field> wanted) {
        int[] positions = wanted.stream()
                .mapToInt(field -> Schemas.position(stored, field.name()).orElse(-1))
                .toArray();
        List<Conversion> conversions = IntStream.range(0, positions.length)
                .mapToObj(field -> conversion(
                        positions[field] < 0
                                ? Primitive.VOID
                                : stored.get(positions[field]).type(),
                        wanted.get(field).type()))
                .flatMap(Optional::stream)
                .toList();
        return conversions.size() < positions.length
                ? Optional.empty()
                : Optional.of(value -> {
                    @Nullable Object[] fields = new Object[positions.length];
                    for (int field = 0; field < fields.length; field++) {
                        fields[field] = positions[field] < 0
                                ? null
                                : conversions.get(field).applyOrNull(((Object[]) value)[positions[field]]);
                    }
                    return fields;
                });
    }

    private static Conversion each(Conversion item) {
        return items -> Arrays.stream((Object[]) items).map(item::applyOrNull).toArray();
    }

    private static StructType entry(MapType map) {
        return new StructType(List.of(new Field("key", map.key()), new Field("value", map.value())));
    }

    private static Conversion number(DataType wanted) {
        return switch (wanted) {
            case Primitive.DOUBLE -> value -> ((Number) value).doubleValue();
            case DecimalType _ -> value -> value instanceof Long whole ? BigDecimal.valueOf(whole) : value;
            default -> Conversion.NONE;
        };
    }
}
