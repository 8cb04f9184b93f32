package dev.pintail.tables.read;

import dev.pintail.protocol.table.ColumnRange;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/** Turns what a query needs of each column into a filter by which Iceberg skips manifests and files. It may keep more. */
final class Filters {
    private Filters() {}

    static Expression of(Schema schema, List<ColumnRange> ranges) {
        return ranges.stream()
                .filter(range -> range.column() < schema.columns().size())
                .map(range -> of(schema.columns().get(range.column()), range))
                .reduce(Expressions.alwaysTrue(), Expressions::and);
    }

    private static Expression of(NestedField column, ColumnRange wanted) {
        Optional<Object> least = bound(column, wanted.range().min(), RoundingMode.CEILING);
        Optional<Object> greatest = bound(column, wanted.range().max(), RoundingMode.FLOOR);
        // Only an equality picks a bucket.
        if (least.isPresent() && least.equals(greatest)) {
            return Expressions.equal(column.name(), least.get());
        }
        return Expressions.and(
                least.<Expression>map(value -> Expressions.greaterThanOrEqual(column.name(), value))
                        .orElse(Expressions.alwaysTrue()),
                greatest.<Expression>map(value -> Expressions.lessThanOrEqual(column.name(), value))
                        .orElse(Expressions.alwaysTrue()));
    }

    private static Optional<Object> bound(NestedField column, @Nullable BigDecimal value, RoundingMode inwards) {
        if (value == null) {
            return Optional.empty();
        }
        BigDecimal whole = value.setScale(0, inwards);
        int bits = whole.toBigInteger().bitLength();
        return switch (column.type()) {
            case Types.DecimalType decimal -> Optional.of(value.setScale(decimal.scale(), inwards));
            case Types.IntegerType _, Types.DateType _ when bits < Integer.SIZE - 1 -> Optional.of(whole.intValue());
            case Types.LongType _, Types.TimestampType _ when bits < Long.SIZE - 1 -> Optional.of(whole.longValue());
            default -> Optional.empty();
        };
    }
}
