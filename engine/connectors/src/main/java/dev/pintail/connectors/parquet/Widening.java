package dev.pintail.connectors.parquet;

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
import java.util.stream.IntStream;

/** Which types hold every value of which others. */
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
                || switch (declared) {
                    case CodedType _ -> false;
                    case Primitive.DOUBLE -> stored == Primitive.FLOAT || (digits != null && digits <= DOUBLE_DIGITS);
                    case Primitive _ -> digits != null && digits < DIGITS.getOrDefault(declared, 0);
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
                        stored instanceof StructType narrow && allows(narrow.fields(), wide.fields());
                };
    }

    private static boolean allows(List<Field> stored, List<Field> declared) {
        return stored.size() == declared.size()
                && IntStream.range(0, stored.size())
                        .allMatch(field -> stored.get(field)
                                        .name()
                                        .equals(declared.get(field).name())
                                && allows(
                                        stored.get(field).type(),
                                        declared.get(field).type()));
    }

    private static int wholeDigits(DecimalType type) {
        return type.precision() - type.scale();
    }
}
