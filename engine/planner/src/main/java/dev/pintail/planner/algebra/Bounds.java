package dev.pintail.planner.algebra;

import dev.pintail.protocol.table.ColumnRange;
import dev.pintail.protocol.table.ValueRange;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/** Reads the range that a condition confines a column to. */
public final class Bounds {
    private Bounds() {}

    /** A range that holds the column's value in every row that passes, if the condition compares it to a constant. */
    public static Optional<ColumnRange> of(RexNode condition) {
        if (!condition.isA(SqlKind.BINARY_COMPARISON)) {
            return Optional.empty();
        }
        List<RexNode> sides = ((RexCall) condition).getOperands();
        return of(sides.getFirst(), condition.getKind(), sides.getLast())
                .or(() -> of(sides.getLast(), condition.getKind().reverse(), sides.getFirst()));
    }

    private static Optional<ColumnRange> of(RexNode side, SqlKind comparison, RexNode other) {
        if (!(Constants.withoutExactCasts(side) instanceof RexInputRef column)) {
            return Optional.empty();
        }
        return Constants.valueOf(other)
                .flatMap(value -> switch (comparison) {
                    case EQUALS -> Optional.of(new ValueRange(value, value));
                    case LESS_THAN, LESS_THAN_OR_EQUAL -> Optional.of(new ValueRange(null, value));
                    case GREATER_THAN, GREATER_THAN_OR_EQUAL -> Optional.of(new ValueRange(value, null));
                    default -> Optional.empty();
                })
                .map(range -> new ColumnRange(column.getIndex(), range));
    }
}
