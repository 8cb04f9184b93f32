package dev.pintail.protocol.table;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Inclusive bounds on integers, decimals, or dates counted in days from 1970. A null bound is no bound. */
public record ValueRange(@Nullable BigDecimal min, @Nullable BigDecimal max) {
    public boolean overlaps(ValueRange other) {
        return ordered(min, other.max) && ordered(other.min, max);
    }

    private static boolean ordered(@Nullable BigDecimal low, @Nullable BigDecimal high) {
        return low == null || high == null || low.compareTo(high) <= 0;
    }
}
