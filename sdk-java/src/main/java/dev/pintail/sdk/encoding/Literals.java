package dev.pintail.sdk.encoding;

import dev.pintail.protocol.dag.Expression;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.DecimalType;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.protocol.type.TimeText;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Java values as constants in a DAG. */
final class Literals {
    private Literals() {}

    static Expression.Literal of(@Nullable Object value) {
        if (value == null) {
            return new Expression.Literal(Primitive.VOID, null);
        }
        if (value instanceof Enum<?> constant) {
            return of(constant.name());
        }
        Codec codec = ScalarCodecs.of(value instanceof ZoneId ? ZoneId.class : value.getClass());
        if (codec == null) {
            throw new PintailException(
                    ErrorCode.TYPE_MISMATCH,
                    "A " + value.getClass().getTypeName()
                            + " cannot be a constant. Use a string, a number, a boolean, a time or bytes");
        }
        if (value instanceof LocalTime time) {
            return new Expression.Literal(codec.type(), TimeText.of(time));
        }
        return codec.type() instanceof Primitive type
                ? new Expression.Literal(type, text(value, type))
                : decimal(ScalarCodecs.decimal(value, codec.type()));
    }

    private static String text(Object value, Primitive type) {
        return switch (type) {
            case BINARY -> HexFormat.of().formatHex((byte[]) value);
            case DATE -> LocalDate.ofEpochDay(Times.count(value, type)).toString();
            case TIMESTAMP -> Times.instant(Times.count(value, type)).toString();
            case TIMESTAMP_NTZ ->
                DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(
                        Times.instant(Times.count(value, type)).atOffset(ZoneOffset.UTC));
            case YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL -> String.valueOf(Times.count(value, type));
            default -> value.toString();
        };
    }

    private static Expression.Literal decimal(BigDecimal value) {
        int scale = Math.max(0, value.scale());
        long precision = Math.max(0, (long) value.precision() - value.scale()) + scale;
        if (precision > DecimalType.MAX_PRECISION) {
            throw new PintailException(
                    ErrorCode.ARITHMETIC_OVERFLOW,
                    value + " has more than the " + DecimalType.MAX_PRECISION + " digits of a decimal");
        }
        return new Expression.Literal(new DecimalType((int) precision, scale), value.toPlainString());
    }
}
