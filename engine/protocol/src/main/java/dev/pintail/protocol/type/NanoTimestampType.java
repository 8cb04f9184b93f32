package dev.pintail.protocol.type;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;

/**
 * A timestamp that is finer than a microsecond, held as the nanoseconds from 1970. A decimal holds them, since a long
 * would reach only from 1677 to 2262.
 *
 * @param coarse the kind of timestamp that it refines
 * @param precision the digits of a second's fraction that it keeps
 */
public record NanoTimestampType(Primitive coarse, int precision) implements CodedType {
    private static final DecimalType NANOSECONDS = new DecimalType(22, 0);
    private static final BigInteger PER_SECOND = BigInteger.valueOf(1_000_000_000);

    public NanoTimestampType {
        if (precision < 7 || precision > 9) {
            throw new PintailException(
                    ErrorCode.TYPE_MISMATCH, "The precision of a timestamp is from 6 to 9, not " + precision);
        }
    }

    /** A kind of timestamp at any precision. */
    public static DataType of(Primitive coarse, int precision) {
        return precision == TimeType.MICROS.precision() ? coarse : new NanoTimestampType(coarse, precision);
    }

    /** The instant that a stored value stands for. */
    public static Instant instant(BigDecimal nanoseconds) {
        BigInteger[] parts = nanoseconds.toBigInteger().divideAndRemainder(PER_SECOND);
        return Instant.ofEpochSecond(parts[0].longValue(), parts[1].longValue());
    }

    /** The stored value for an instant, without the digits that this type does not keep. */
    public BigDecimal nanoseconds(Instant instant) {
        return BigDecimal.valueOf(instant.getEpochSecond())
                .movePointRight(9)
                .add(BigDecimal.valueOf(instant.getNano() / step() * step()));
    }

    /** The nanoseconds between one value and the next. */
    public long step() {
        return new TimeType(precision).step();
    }

    @Override
    public DataType stored() {
        return NANOSECONDS;
    }

    @Override
    public String typeName() {
        return (coarse == Primitive.TIMESTAMP ? "timestamp_ltz(" : "timestamp_ntz(") + precision + ")";
    }
}
