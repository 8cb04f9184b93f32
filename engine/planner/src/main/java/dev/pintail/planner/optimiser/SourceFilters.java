package dev.pintail.planner.optimiser;

import dev.pintail.planner.algebra.Constants;
import dev.pintail.planner.algebra.FunctionOperator;
import dev.pintail.planner.algebra.Relations;
import dev.pintail.planner.algebra.TableRead;
import dev.pintail.planner.algebra.Types;
import dev.pintail.protocol.dag.Expression;
import dev.pintail.protocol.table.RowFilter;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Primitive;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/** Tells each table what it can of the filter above it, which stays where it is. */
record SourceFilters(TableRead read) {
    private static final Pattern TIME =
            Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)(?:[ T](\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d{1,6})?)?)(Z)?)?");
    private static final Duration WIDEST_OFFSET = Duration.ofSeconds(ZoneOffset.MAX.getTotalSeconds());

    /** Takes a plan whose filters have been pushed down. */
    static RelNode offer(RelNode plan) {
        if (!(plan instanceof Filter filter && filter.getInput() instanceof TableRead read)) {
            return Relations.mapInputs(plan, SourceFilters::offer);
        }
        return read.table()
                .narrowed(() -> new SourceFilters(read).of(filter.getCondition()))
                .map(table -> Relations.withInputs(
                        filter, List.of(new TableRead(read.name(), table, read.columns()).at(read.origins()))))
                .orElse(plan);
    }

    private RowFilter of(RexNode condition) {
        if (!(condition instanceof RexCall call)) {
            return onColumn(condition, column -> new RowFilter.Comparison(column, "=", "true"));
        }
        RexNode first = call.getOperands().isEmpty() ? call : call.getOperands().getFirst();
        if (FunctionOperator.functionOf(call).equals("in")) {
            return new RowFilter.Any(call.getOperands().stream()
                    .skip(1)
                    .map(value -> comparison(first, SqlKind.EQUALS, value))
                    .toList());
        }
        return switch (call.getKind()) {
            case AND ->
                new RowFilter.All(call.getOperands().stream().map(this::of).toList());
            case OR ->
                new RowFilter.Any(call.getOperands().stream().map(this::of).toList());
            case NOT -> onColumn(first, column -> new RowFilter.Comparison(column, "=", "false"));
            case IS_NULL -> onColumn(first, RowFilter.Null::new);
            case IS_NOT_NULL -> onColumn(first, RowFilter.NotNull::new);
            case EQUALS, NOT_EQUALS, LESS_THAN, LESS_THAN_OR_EQUAL, GREATER_THAN, GREATER_THAN_OR_EQUAL -> {
                RexNode second = call.getOperands().getLast();
                yield Constants.withoutExactCasts(first) instanceof RexInputRef
                        ? comparison(first, call.getKind(), second)
                        : comparison(second, call.getKind().reverse(), first);
            }
            default -> RowFilter.NONE;
        };
    }

    private RowFilter comparison(RexNode side, SqlKind kind, RexNode constant) {
        DataType type = Types.of(constant);
        return onColumn(Constants.withoutExactCasts(side), column -> {
            if (type == Primitive.TIMESTAMP || type == Primitive.TIMESTAMP_NTZ) {
                return time(column, kind, constant);
            }
            Optional<String> value = type == Primitive.STRING || type == Primitive.BOOLEAN
                    ? FunctionOperator.literalOf(constant).map(Expression.Literal::value)
                    : Constants.valueOf(constant).map(BigDecimal::toPlainString);
            return value.<RowFilter>map(text -> new RowFilter.Comparison(column, kind.sql, text))
                    .orElse(RowFilter.NONE);
        });
    }

    /** A view keeps the zone that it was made in, so a time with no zone gets bounds that hold in every one. */
    private static RowFilter time(int column, SqlKind kind, RexNode constant) {
        DataType type = Types.of(constant);
        RexNode written = FunctionOperator.functionOf(constant).equals(FunctionOperator.CAST)
                ? ((RexCall) constant).getOperands().getFirst()
                : constant;
        Matcher parts = TIME.matcher(FunctionOperator.literalOf(written)
                .filter(literal ->
                        Set.of(Primitive.STRING, Primitive.DATE, type).contains(literal.type()))
                .map(Expression.Literal::value)
                .orElse(""));
        if (kind == SqlKind.NOT_EQUALS || !parts.matches()) {
            return RowFilter.NONE;
        }
        // The text of a date may go on to a time and a zone, which are no part of its value.
        boolean hasTime = parts.group(2) != null && Types.of(written) != Primitive.DATE;
        Instant inUtc;
        try {
            inUtc = LocalDateTime.parse(parts.group(1) + "T" + (hasTime ? parts.group(2) : "00:00"))
                    .toInstant(ZoneOffset.UTC);
        } catch (DateTimeParseException noSuchTime) {
            return RowFilter.NONE;
        }
        boolean hasZone = hasTime && parts.group(3) != null;
        Duration slack = type == Primitive.TIMESTAMP && !hasZone ? WIDEST_OFFSET : Duration.ZERO;
        RowFilter from =
                new RowFilter.Comparison(column, ">=", inUtc.minus(slack).toString());
        RowFilter until =
                new RowFilter.Comparison(column, "<=", inUtc.plus(slack).toString());
        return switch (kind) {
            case LESS_THAN, LESS_THAN_OR_EQUAL -> until;
            case GREATER_THAN, GREATER_THAN_OR_EQUAL -> from;
            default -> new RowFilter.All(List.of(from, until));
        };
    }

    private RowFilter onColumn(RexNode value, IntFunction<RowFilter> test) {
        return value instanceof RexInputRef column ? test.apply(read.columns().get(column.getIndex())) : RowFilter.NONE;
    }
}
