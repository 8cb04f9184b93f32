package dev.pintail.planner.estimate;

import dev.pintail.planner.algebra.Bounds;
import dev.pintail.planner.algebra.Constants;
import dev.pintail.planner.algebra.FunctionOperator;
import dev.pintail.planner.algebra.Scalars;
import dev.pintail.protocol.table.ColumnRange;
import dev.pintail.protocol.table.ValueRange;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/** The share of rows that a condition is likely to keep. */
public final class Selectivity {
    private static final double UNKNOWN = 1.0 / 3;
    private static final double PATTERN = 0.1;
    private static final double NULLS = 0.05;

    /** With no statistics a column looks like a key, and an estimate of one row is the costliest to get wrong. */
    private static final double LEAST_FOR_EQUALITY = 0.001;

    private Selectivity() {}

    public static double of(RexNode condition, Estimate input) {
        double share = 1;
        for (Map.Entry<ImmutableBitSet, List<RexNode>> parts :
                byColumns(condition).entrySet()) {
            // Conditions on one column often say the same twice, and together they keep at least one value.
            double least = parts.getKey().cardinality() == 1
                    ? 1 / input.columns().get(parts.getKey().nth(0)).domain()
                    : 0;
            share *= Math.max(ofAll(parts.getValue(), input), parts.getValue().size() > 1 ? least : 0);
        }
        return share;
    }

    /** The rows that the condition keeps, with fewer values in the columns that it tests. */
    static Estimate filtered(Estimate input, RexNode condition) {
        List<Estimate.Column> columns = new ArrayList<>(input.columns());
        byColumns(condition).forEach((used, parts) -> {
            if (used.cardinality() == 1) {
                Estimate.Column column = columns.get(used.nth(0));
                boolean fixed = parts.stream()
                        .anyMatch(part ->
                                part.isA(SqlKind.EQUALS) && Bounds.of(part).isPresent());
                columns.set(used.nth(0), column.withValuesAtMost(fixed ? 1 : column.domain() * ofAll(parts, input)));
            }
        });
        return new Estimate(input.rows(), columns).withRows(input.rows() * of(condition, input));
    }

    private static Map<ImmutableBitSet, List<RexNode>> byColumns(RexNode condition) {
        return RelOptUtil.conjunctions(condition).stream()
                .collect(Collectors.groupingBy(part -> Scalars.columnsUsed(List.of(part))));
    }

    private static double ofAll(List<RexNode> conditions, Estimate input) {
        double share = 1;
        // Two bounds on one column are not independent: together they cut out one stretch of its range.
        Map<Integer, Double> stretches = new HashMap<>();
        for (RexNode part : conditions) {
            Optional<ColumnRange> bound = Bounds.of(part)
                    .filter(found -> !part.isA(SqlKind.EQUALS)
                            && input.columns().get(found.column()).span().orElse(0) > 0);
            if (bound.isPresent()) {
                int column = bound.get().column();
                stretches.merge(
                        column, within(bound.get().range(), input.columns().get(column)), (a, b) -> a + b - 1);
            } else {
                share *= ofOne(part, input);
            }
        }
        return stretches.values().stream()
                .reduce(share, (all, stretch) -> all * Math.clamp(stretch, LEAST_FOR_EQUALITY, 1));
    }

    private static double within(ValueRange bound, Estimate.Column column) {
        ValueRange values = column.range().orElseThrow();
        BigDecimal low = Objects.requireNonNull(bound.min() == null ? values.min() : bound.min());
        BigDecimal high = Objects.requireNonNull(bound.max() == null ? values.max() : bound.max());
        return Math.clamp(high.subtract(low).doubleValue() / column.span().orElseThrow(), 0, 1);
    }

    private static double ofOne(RexNode condition, Estimate input) {
        if (!(condition instanceof RexCall call)) {
            return UNKNOWN;
        }
        List<RexNode> operands = call.getOperands();
        return switch (call.getKind()) {
            case NOT -> Math.max(NULLS, 1 - of(operands.getFirst(), input));
            case OR ->
                1 - operands.stream().mapToDouble(part -> 1 - of(part, input)).reduce(1, (a, b) -> a * b);
            case EQUALS, IS_NOT_DISTINCT_FROM -> equality(operands, input);
            case NOT_EQUALS -> Math.max(NULLS, 1 - equality(operands, input));
            case IS_NULL -> NULLS;
            case IS_NOT_NULL -> 1 - NULLS;
            default ->
                switch (FunctionOperator.functionOf(call)) {
                    case "in" -> Math.min(1, (operands.size() - 1) * equality(operands.subList(0, 1), input));
                    case "like", "ilike", "rlike", "startswith", "endswith", "contains" -> PATTERN;
                    default -> UNKNOWN;
                };
        };
    }

    private static double equality(List<RexNode> sides, Estimate input) {
        double domain = sides.stream()
                .mapToDouble(side -> input.of(side).domain())
                .max()
                .orElseThrow();
        boolean computed = sides.stream().noneMatch(side -> Constants.withoutExactCasts(side) instanceof RexInputRef);
        return Math.max(1 / domain, computed ? NULLS : LEAST_FOR_EQUALITY);
    }
}
