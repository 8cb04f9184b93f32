package dev.pintail.functions;

import static dev.pintail.protocol.type.Primitive.BIGINT;
import static dev.pintail.protocol.type.Primitive.BINARY;
import static dev.pintail.protocol.type.Primitive.BOOLEAN;
import static dev.pintail.protocol.type.Primitive.DATE;
import static dev.pintail.protocol.type.Primitive.DAY_INTERVAL;
import static dev.pintail.protocol.type.Primitive.DAY_TIME_INTERVAL;
import static dev.pintail.protocol.type.Primitive.DOUBLE;
import static dev.pintail.protocol.type.Primitive.FLOAT;
import static dev.pintail.protocol.type.Primitive.INT;
import static dev.pintail.protocol.type.Primitive.SMALLINT;
import static dev.pintail.protocol.type.Primitive.STRING;
import static dev.pintail.protocol.type.Primitive.TIMESTAMP;
import static dev.pintail.protocol.type.Primitive.TIMESTAMP_NTZ;
import static dev.pintail.protocol.type.Primitive.TINYINT;
import static dev.pintail.protocol.type.Primitive.VOID;
import static dev.pintail.protocol.type.Primitive.YEAR_MONTH_INTERVAL;

import dev.pintail.protocol.dag.Expression;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.DecimalType;
import dev.pintail.protocol.type.Primitive;
import java.math.BigDecimal;
import java.util.HexFormat;

/** Writes constants for the kernel. */
public final class Literals {
    private Literals() {}

    /**
     * The constant, with just the digits that it has.
     *
     * @throws PintailException if the text is not a value of the type
     */
    public static Term term(Expression.Literal literal) {
        DataType type = literal.type();
        String text = literal.value();
        if (text == null) {
            return nullOf(type);
        }
        return switch (type) {
            case DecimalType decimal -> decimal(text, decimal);
            case Primitive primitive -> primitive(text, primitive);
            default -> throw Texts.invalid(text, type.typeName());
        };
    }

    static Term nullOf(DataType type) {
        return new Term(KernelSql.cast("NULL", type), 1);
    }

    private static Term primitive(String text, Primitive type) {
        return switch (type) {
            case VOID -> throw Texts.invalid(text, type.typeName());
            case BOOLEAN -> quoted(String.valueOf(NumberText.parseBoolean(text)), type);
            case TINYINT, SMALLINT, INT, BIGINT, YEAR_MONTH_INTERVAL, DAY_INTERVAL, DAY_TIME_INTERVAL ->
                integer(text, type);
            case FLOAT -> quoted(String.valueOf(NumberText.parseFloat(text)), type);
            case DOUBLE -> quoted(String.valueOf(NumberText.parseDouble(text)), type);
            case STRING -> quoted(text, type);
            case BINARY -> binary(text);
            case DATE -> Term.of(Datetimes.fromDays(String.valueOf(DatetimeText.parseDate(text))), type);
            case TIMESTAMP -> timestamp(DatetimeText.parseTimestamp(text), type);
            case TIMESTAMP_NTZ -> timestamp(DatetimeText.parseLocalTimestamp(text), type);
        };
    }

    /** Even a string is cast, as the kernel would otherwise give it whatever type suits its place. */
    private static Term quoted(String text, DataType type) {
        return Term.of(KernelSql.cast(KernelSql.string(text), type), type);
    }

    private static Term integer(String text, Primitive type) {
        long value = NumberText.parseInteger(text, Types.bits(type));
        return new Term(
                KernelSql.cast(String.valueOf(value), type),
                BigDecimal.valueOf(value).precision());
    }

    private static Term decimal(String text, DecimalType type) {
        try {
            BigDecimal value =
                    new BigDecimal(Decimals.fit(NumberText.parseDecimal(text), type.precision(), type.scale()));
            return new Term(Decimals.constant(value), value.precision());
        } catch (PintailException _) {
            throw Texts.invalid(text, type.typeName());
        }
    }

    private static Term binary(String text) {
        if (text.length() % 2 != 0 || !text.chars().allMatch(HexFormat::isHexDigit)) {
            throw Texts.invalid(text, "series of bytes in hex");
        }
        return Term.of("unhex('" + text + "')", BINARY);
    }

    private static Term timestamp(long micros, Primitive type) {
        return Term.of(Datetimes.fromMicros(KernelSql.cast(String.valueOf(micros), BIGINT), type), type);
    }
}
