package dev.pintail.protocol.type;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.math.BigInteger;

/**
 * A time of day, held as the nanoseconds since midnight.
 *
 * @param precision the digits of a second's fraction that it keeps
 */
public record TimeType(int precision) implements CodedType {
    public static final TimeType MICROS = new TimeType(6);
    public static final TimeType NANOS = new TimeType(9);

    public TimeType {
        if (precision < 0 || precision > 9) {
            throw new PintailException(
                    ErrorCode.TYPE_MISMATCH, "The precision of a time is from 0 to 9, not " + precision);
        }
    }

    /** The nanoseconds between one value and the next. */
    public long step() {
        return BigInteger.TEN.pow(9 - precision).longValue();
    }

    @Override
    public DataType stored() {
        return Primitive.BIGINT;
    }

    @Override
    public String typeName() {
        return "time(" + precision + ")";
    }
}
