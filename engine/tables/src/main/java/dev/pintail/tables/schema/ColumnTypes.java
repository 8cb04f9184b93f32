package dev.pintail.tables.schema;

import dev.pintail.connectors.parquet.NumberedField;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.ArrayType;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.DecimalType;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.IntervalFields;
import dev.pintail.protocol.type.MapType;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.protocol.type.StructType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntSupplier;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;

/**
 * Translates types. One that Iceberg lacks is stored as the nearest, and a table property that names the field's id keeps
 * what was declared.
 */
public final class ColumnTypes {
    static final String DECLARED = "pintail.type.";

    private ColumnTypes() {}

    /** A table's columns, with the types that its properties declare. With no properties, those are the stored ones. */
    public static List<NumberedField> fields(Schema schema, Map<String, String> properties) {
        return schema.columns().stream()
                .map(column -> field(column, properties))
                .toList();
    }

    /** The type that holds these values, with new ids for its parts. */
    public static Type stored(DataType type, IntSupplier ids) {
        return switch (type) {
            case DecimalType decimal -> Types.DecimalType.of(decimal.precision(), decimal.scale());
            case ArrayType array -> Types.ListType.ofOptional(ids.getAsInt(), stored(array.element(), ids));
            case MapType map ->
                Types.MapType.ofOptional(
                        ids.getAsInt(), ids.getAsInt(), stored(map.key(), ids), stored(map.value(), ids));
            case StructType struct
            when !struct.fields().isEmpty() ->
                Types.StructType.of(struct.fields().stream()
                        .map(field -> NestedField.optional(ids.getAsInt(), field.name(), stored(field.type(), ids)))
                        .toList());
            case Primitive.BOOLEAN -> Types.BooleanType.get();
            case Primitive.VOID, Primitive.TINYINT, Primitive.SMALLINT, Primitive.INT, Primitive.DAY_INTERVAL ->
                Types.IntegerType.get();
            case Primitive.BIGINT -> Types.LongType.get();
            case Primitive.FLOAT -> Types.FloatType.get();
            case Primitive.DOUBLE -> Types.DoubleType.get();
            case Primitive.STRING -> Types.StringType.get();
            case Primitive.BINARY -> Types.BinaryType.get();
            case Primitive.DATE -> Types.DateType.get();
            case Primitive.TIMESTAMP -> Types.TimestampType.withZone();
            case Primitive.TIMESTAMP_NTZ -> Types.TimestampType.withoutZone();
            default ->
                IntervalFields.of(type)
                        .<Type>map(fields ->
                                fields.first().countsMonths() ? Types.IntegerType.get() : Types.LongType.get())
                        .orElseThrow(() -> new PintailException(
                                ErrorCode.UNSUPPORTED, "A table cannot hold the type " + type.typeName()));
        };
    }

    /** The properties by which a field that has been given its ids reads back as it was declared. */
    public static Map<String, String> declarations(NestedField field, DataType declared) {
        if (field.type().isPrimitiveType()) {
            return declared.equals(plain(field)) ? Map.of() : Map.of(DECLARED + field.fieldId(), declared.typeName());
        }
        List<DataType> parts = switch (declared) {
            case ArrayType array -> List.of(array.element());
            case MapType map -> List.of(map.key(), map.value());
            default ->
                ((StructType) declared).fields().stream().map(Field::type).toList();
        };
        Map<String, String> properties = new HashMap<>();
        for (int i = 0; i < parts.size(); i++) {
            properties.putAll(declarations(field.type().asNestedType().fields().get(i), parts.get(i)));
        }
        return properties;
    }

    private static NumberedField field(NestedField field, Map<String, String> properties) {
        List<NumberedField> parts = field.type().isNestedType()
                ? field.type().asNestedType().fields().stream()
                        .map(part -> field(part, properties))
                        .toList()
                : List.of();
        DataType type = switch (field.type().typeId()) {
            case STRUCT ->
                new StructType(parts.stream()
                        .map(part -> new Field(part.name(), part.type()))
                        .toList());
            case LIST -> new ArrayType(parts.getFirst().type());
            case MAP -> new MapType(parts.getFirst().type(), parts.getLast().type());
            // Another engine may since have widened the column.
            default ->
                Optional.ofNullable(properties.get(DECLARED + field.fieldId()))
                        .map(DataType::parse)
                        .filter(declared -> stored(declared, () -> 0).equals(field.type()))
                        .orElseGet(() -> plain(field));
        };
        return new NumberedField(field.fieldId(), field.name(), type, parts);
    }

    private static DataType plain(NestedField field) {
        return switch (field.type()) {
            case Types.BooleanType _ -> Primitive.BOOLEAN;
            case Types.IntegerType _ -> Primitive.INT;
            case Types.LongType _ -> Primitive.BIGINT;
            case Types.FloatType _ -> Primitive.FLOAT;
            case Types.DoubleType _ -> Primitive.DOUBLE;
            case Types.DateType _ -> Primitive.DATE;
            case Types.TimestampType timestamp ->
                timestamp.shouldAdjustToUTC() ? Primitive.TIMESTAMP : Primitive.TIMESTAMP_NTZ;
            case Types.StringType _, Types.UUIDType _ -> Primitive.STRING;
            case Types.BinaryType _, Types.FixedType _ -> Primitive.BINARY;
            case Types.DecimalType decimal -> new DecimalType(decimal.precision(), decimal.scale());
            case Types.UnknownType _ -> Primitive.VOID;
            default ->
                throw new PintailException(
                        ErrorCode.UNSUPPORTED,
                        "The column '" + field.name() + "' has the Iceberg type " + field.type()
                                + ", which is not supported");
        };
    }
}
