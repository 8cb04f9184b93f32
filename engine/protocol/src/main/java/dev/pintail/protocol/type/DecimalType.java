package dev.pintail.protocol.type;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;

/** An exact number of {@code precision} digits, {@code scale} of them after the point. */
public record DecimalType(int precision, int scale) implements DataType {
    public static final int MAX_PRECISION = 38;

    public DecimalType {
        if (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision) {
            throw new PintailException(
                    ErrorCode.TYPE_MISMATCH,
                    "decimal(%d,%d) is not a type: the precision is 1 to 38, and the scale is 0 to the precision"
                            .formatted(precision, scale));
        }
    }

    @Override
    public String typeName() {
        return "decimal(" + precision + "," + scale + ")";
    }
}
