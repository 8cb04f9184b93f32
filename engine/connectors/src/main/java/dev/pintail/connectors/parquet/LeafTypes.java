package dev.pintail.connectors.parquet;

import static java.util.Objects.requireNonNull;

import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.DecimalType;
import dev.pintail.protocol.type.Primitive;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;

/** Maps Parquet's primitive types and their annotations to Spark's. */
final class LeafTypes {
    private static final DataType UNSIGNED_LONG = new DecimalType(20, 0);
    private static final Set<ConvertedType> UNSIGNED =
            EnumSet.of(ConvertedType.UINT_8, ConvertedType.UINT_16, ConvertedType.UINT_32, ConvertedType.UINT_64);

    private LeafTypes() {}

    /** Empty if Spark has no type for the values. */
    static Optional<DataType> of(SchemaElement leaf) {
        if (annotation(leaf).isSet()) {
            return logical(leaf);
        }
        return leaf.isSetConverted_type() ? converted(leaf) : Optional.of(physical(leaf));
    }

    /** An element's logical type, which is unset if it has none. */
    static LogicalType annotation(SchemaElement element) {
        return Objects.requireNonNullElseGet(element.getLogicalType(), LogicalType::new);
    }

    static boolean isUnsigned(SchemaElement leaf) {
        return annotation(leaf).isSetINTEGER()
                ? !annotation(leaf).getINTEGER().isIsSigned()
                : UNSIGNED.contains(leaf.getConverted_type());
    }

    private static Optional<DataType> logical(SchemaElement leaf) {
        LogicalType type = annotation(leaf);
        return switch (type.getSetField()) {
            case STRING, ENUM, JSON, UUID -> Optional.of(Primitive.STRING);
            case BSON, UNKNOWN -> Optional.of(physical(leaf));
            case DATE -> Optional.of(Primitive.DATE);
            case TIMESTAMP ->
                Optional.of(type.getTIMESTAMP().isIsAdjustedToUTC() ? Primitive.TIMESTAMP : Primitive.TIMESTAMP_NTZ);
            case DECIMAL ->
                decimal(type.getDECIMAL().getPrecision(), type.getDECIMAL().getScale());
            case INTEGER -> Optional.of(integer(type.getINTEGER().getBitWidth() * (isUnsigned(leaf) ? 2 : 1)));
            default -> Optional.empty();
        };
    }

    private static Optional<DataType> converted(SchemaElement leaf) {
        return switch (requireNonNull(leaf.getConverted_type())) {
            case UTF8, ENUM, JSON -> Optional.of(Primitive.STRING);
            case BSON -> Optional.of(Primitive.BINARY);
            case DATE -> Optional.of(Primitive.DATE);
            case TIMESTAMP_MILLIS, TIMESTAMP_MICROS -> Optional.of(Primitive.TIMESTAMP);
            case DECIMAL -> decimal(leaf.getPrecision(), leaf.getScale());
            case INT_8 -> Optional.of(Primitive.TINYINT);
            case INT_16, UINT_8 -> Optional.of(Primitive.SMALLINT);
            case INT_32, UINT_16 -> Optional.of(Primitive.INT);
            case INT_64, UINT_32 -> Optional.of(Primitive.BIGINT);
            case UINT_64 -> Optional.of(UNSIGNED_LONG);
            default -> Optional.empty();
        };
    }

    private static DataType physical(SchemaElement leaf) {
        return switch (requireNonNull(leaf.getType())) {
            case BOOLEAN -> Primitive.BOOLEAN;
            case INT32 -> Primitive.INT;
            case INT64 -> Primitive.BIGINT;
            case INT96 -> Primitive.TIMESTAMP;
            case FLOAT -> Primitive.FLOAT;
            case DOUBLE -> Primitive.DOUBLE;
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> Primitive.BINARY;
        };
    }

    private static DataType integer(int signedBits) {
        return switch (signedBits) {
            case Byte.SIZE -> Primitive.TINYINT;
            case Short.SIZE -> Primitive.SMALLINT;
            case Integer.SIZE -> Primitive.INT;
            case Long.SIZE -> Primitive.BIGINT;
            default -> UNSIGNED_LONG;
        };
    }

    private static Optional<DataType> decimal(int precision, int scale) {
        return precision > DecimalType.MAX_PRECISION
                ? Optional.empty()
                : Optional.of(new DecimalType(precision, scale));
    }
}
