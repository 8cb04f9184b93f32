package dev.pintail.tables.schema;

import dev.pintail.protocol.stage.KernelSql;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.ByteBuffers;

/** Translates single values, which Iceberg holds in its internal form: a date as its days, and a time as its microseconds. */
public final class Values {
    private static final DateTimeFormatter DATE =
            DateTimeFormatter.ofPattern("uuuu-M-d").withResolverStyle(ResolverStyle.STRICT);

    private Values() {}

    /** From the text that a task gave a partition, after its first letter. */
    public static Object ofPartition(Type type, String text) {
        return switch (type.typeId()) {
            case BOOLEAN -> Boolean.valueOf(text);
            case INTEGER, DATE -> Integer.valueOf(text);
            case LONG, TIMESTAMP -> Long.valueOf(text);
            case FLOAT -> Float.valueOf(inJava(text));
            case DOUBLE -> Double.valueOf(inJava(text));
            case DECIMAL -> new BigDecimal(new BigInteger(text), ((Types.DecimalType) type).scale());
            case BINARY -> ByteBuffer.wrap(HexFormat.of().parseHex(text));
            default -> text;
        };
    }

    /** From a {@code PARTITION} clause, if the text plainly is a value of the type. */
    public static Optional<Object> ofClause(Type type, String text) {
        try {
            return Optional.ofNullable(
                    switch (type.typeId()) {
                        case STRING -> text;
                        case BOOLEAN -> Map.of("true", true, "false", false).get(text.toLowerCase(Locale.ROOT));
                        case INTEGER, LONG, FLOAT, DOUBLE -> ofPartition(type, text.strip());
                        case DECIMAL -> new BigDecimal(text.strip()).setScale(((Types.DecimalType) type).scale());
                        case DATE ->
                            Math.toIntExact(LocalDate.parse(text.strip(), DATE).toEpochDay());
                        default -> null;
                    });
        } catch (NumberFormatException | ArithmeticException | DateTimeParseException e) {
            return Optional.empty();
        }
    }

    /** A kernel expression that casts to the value. */
    public static String inKernel(Type type, Object value) {
        return switch (type.typeId()) {
            case DATE -> "DATE '1970-01-01' + " + value;
            case TIMESTAMP -> "make_timestamp(" + value + ")";
            case DECIMAL -> KernelSql.string(((BigDecimal) value).toPlainString());
            case BINARY, FIXED ->
                "unhex('"
                        + HexFormat.of()
                                .formatHex(
                                        value instanceof ByteBuffer buffer
                                                ? ByteBuffers.toByteArray(buffer)
                                                : (byte[]) value)
                        + "')";
            default -> KernelSql.string(value.toString());
        };
    }

    private static String inJava(String kernelFloat) {
        return kernelFloat.replace("inf", "Infinity").replace("nan", "NaN");
    }
}
