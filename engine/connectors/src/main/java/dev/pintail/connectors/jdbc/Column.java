package dev.pintail.connectors.jdbc;

import dev.pintail.protocol.type.ArrayType;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.DecimalType;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.Primitive;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A column of a query's result, with the type that Spark gives it.
 *
 * @param stored PostgreSQL's name for its type, or for that of its elements
 * @param exact whether PostgreSQL compares its values with constants as Spark compares what it reads
 * @param characters the length of a {@code char}, or else zero
 */
record Column(Field field, String stored, boolean exact, int characters) {
    private static final DecimalType UNBOUNDED = new DecimalType(DecimalType.MAX_PRECISION, 18);
    /** PostgreSQL keeps a scale in 11 bits, which the driver takes for unsigned. */
    private static final int SCALE_BITS = 11;

    /** The driver gives more for one that has no length. */
    private static final int LONGEST_CHAR = 10 << 20;

    private static final Set<String> EXACT = Set.of(
            "bool", "int2", "int4", "int8", "smallserial", "serial", "bigserial", "date", "timestamp", "timestamptz");

    /** Takes the type for timestamps and times that have no zone. */
    static List<Column> of(ResultSetMetaData result, Primitive zoneless) throws SQLException {
        List<Column> columns = new ArrayList<>();
        for (int position = 1; position <= result.getColumnCount(); position++) {
            boolean array = result.getColumnType(position) == java.sql.Types.ARRAY;
            String stored = result.getColumnTypeName(position).substring(array ? 1 : 0);
            int precision = result.getPrecision(position);
            int scale = result.getScale(position) << (Integer.SIZE - SCALE_BITS) >> (Integer.SIZE - SCALE_BITS);
            DataType type = type(stored, precision, scale, zoneless);
            boolean exact = EXACT.contains(stored)
                    || (stored.equals("numeric") && precision > 0 && ((DecimalType) type).scale() >= scale);
            columns.add(new Column(
                    new Field(result.getColumnLabel(position), array ? new ArrayType(type) : type),
                    stored,
                    exact && !array,
                    stored.equals("bpchar") && !array && precision <= LONGEST_CHAR ? precision : 0));
        }
        return columns;
    }

    /** The type of the column that Spark would create, if there is one. */
    static Optional<String> declaration(DataType type) {
        return Optional.ofNullable(
                switch (type) {
                    case Primitive.BOOLEAN -> "boolean";
                    case Primitive.TINYINT, Primitive.SMALLINT -> "smallint";
                    case Primitive.INT -> "integer";
                    case Primitive.BIGINT -> "bigint";
                    case Primitive.FLOAT -> "real";
                    case Primitive.DOUBLE -> "double precision";
                    case Primitive.STRING -> "text";
                    case Primitive.BINARY -> "bytea";
                    case Primitive.DATE -> "date";
                    case Primitive.TIMESTAMP -> "timestamp with time zone";
                    case Primitive.TIMESTAMP_NTZ -> "timestamp";
                    case DecimalType decimal -> "numeric(" + decimal.precision() + "," + decimal.scale() + ")";
                    case ArrayType array
                    when !(array.element() instanceof ArrayType) ->
                        declaration(array.element())
                                .map(element -> element + "[]")
                                .orElse(null);
                    default -> null;
                });
    }

    private static DataType type(String stored, int precision, int scale, Primitive zoneless) {
        return switch (stored) {
            case "bool" -> Primitive.BOOLEAN;
            case "bit" -> precision == 1 ? Primitive.BOOLEAN : Primitive.BINARY;
            case "int2", "smallserial" -> Primitive.SMALLINT;
            case "int4", "serial" -> Primitive.INT;
            case "int8", "bigserial" -> Primitive.BIGINT;
            case "oid" -> new DecimalType(20, 0);
            case "float4" -> Primitive.FLOAT;
            case "float8" -> Primitive.DOUBLE;
            case "numeric" -> precision == 0 ? UNBOUNDED : decimal(precision, scale);
            case "bytea" -> Primitive.BINARY;
            case "date" -> Primitive.DATE;
            case "timestamptz", "timetz" -> Primitive.TIMESTAMP;
            case "timestamp", "time" -> zoneless;
            default -> Primitive.STRING;
        };
    }

    /** Of more digits than a decimal has, those after the point give way. */
    private static DecimalType decimal(int precision, int scale) {
        int whole = Math.clamp((long) precision - scale, 0, DecimalType.MAX_PRECISION);
        int fraction = Math.clamp(scale, 0, DecimalType.MAX_PRECISION - whole);
        return new DecimalType(whole + fraction, fraction);
    }
}
