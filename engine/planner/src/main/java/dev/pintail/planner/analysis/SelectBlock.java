package dev.pintail.planner.analysis;

import dev.pintail.planner.algebra.Ordered;
import dev.pintail.planner.algebra.Relations;
import dev.pintail.planner.algebra.Scalars;
import dev.pintail.planner.algebra.Types;
import dev.pintail.planner.subquery.Subqueries;
import dev.pintail.protocol.dag.Expression;
import dev.pintail.protocol.dag.Operator;
import dev.pintail.protocol.dag.Operator.SortKey;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Resolves a SELECT together with its GROUP BY, HAVING, DISTINCT and ORDER BY, since each of those may use the others'
 * names and aggregates.
 */
final class SelectBlock {
    private final Relation input;
    private final Scope scope;
    private final List<Attribute> outputs = new ArrayList<>();
    private final Names aliases;
    private final List<RexNode> keys;
    private final boolean grouped;
    private final Optional<RexNode> having;

    SelectBlock(Operator.Select select, Relation input, Scope scope) {
        this.input = input;
        this.scope = scope;
        select.outputs().forEach(this::addOutput);
        this.aliases = new Names(outputs);
        this.keys = select.groupBy().stream().flatMap(this::groupKeys).toList();
        this.grouped = !keys.isEmpty() || select.having() != null;
        Names groupedColumns = new Names(input.names().attributes().stream()
                .filter(column -> keys.contains(column.value()))
                .toList());
        this.having = Optional.ofNullable(select.having())
                .map(test ->
                        scope.lookingIn(groupedColumns, aliases, input.names()).resolve(test))
                .map(test -> Functions.condition("having", test));
    }

    /** A sort of a relation by its own columns. */
    static Relation sort(Relation input, Scope scope, List<SortKey> order) {
        Operator.Select all = new Operator.Select(0, List.of(new Expression.Star(List.of())), List.of(), null);
        return new SelectBlock(all, input, scope).sortedBy(order);
    }

    Relation sortedBy(List<SortKey> order) {
        List<RexNode> columns = outputValues();
        List<Ordered.Key> sortKeys = sortKeys(order, columns);
        return finish(compute(columns), sortKeys);
    }

    Relation distinctAndSortedBy(List<SortKey> order) {
        List<RexNode> columns = outputValues();
        List<Ordered.Key> sortKeys = sortKeys(order, columns);
        outputs.forEach(output -> Functions.checkComparable(Types.of(output.value())));
        RelNode distinct = Relations.distinct(compute(outputValues()));
        RexShuttle fromOutputs = new RexShuttle() {
            @Override
            public RexNode visitInputRef(RexInputRef column) {
                return output(column).orElseThrow(SelectBlock::notSelected);
            }

            @Override
            public RexNode visitCall(RexCall call) {
                return output(call).orElseGet(() -> super.visitCall(call));
            }

            private Optional<RexNode> output(RexNode value) {
                return Optional.of(outputValues().indexOf(value))
                        .filter(i -> i >= 0)
                        .map(i -> Scalars.column(distinct, i));
            }
        };
        List<RexNode> more = fromOutputs.apply(columns.subList(outputs.size(), columns.size()));
        if (more.stream().anyMatch(key -> PendingAccumulator.occursIn(key) || Subqueries.occurIn(key))) {
            throw notSelected();
        }
        return finish(Relations.extend(distinct, more), sortKeys);
    }

    private static PintailException notSelected() {
        return new PintailException(
                ErrorCode.INVALID_QUERY, "After SELECT DISTINCT, ORDER BY can use only what is selected");
    }

    private void addOutput(Expression output) {
        if (output instanceof Expression.Star star) {
            input.names()
                    .expand(star.qualifier())
                    .forEach(
                            column -> outputs.add(new Attribute(column.table(), column.name(), column.value(), false)));
            return;
        }
        // An output may use the aliases before it.
        RexNode value = scope.lookingIn(input.names(), new Names(outputs)).resolve(output);
        outputs.add(new Attribute("", OutputNames.of(output), value, false));
    }

    private Stream<RexNode> groupKeys(Expression key) {
        if (meansAll(key)) {
            return outputValues().stream().filter(value -> !PendingAccumulator.occursIn(value));
        }
        RexNode value = key instanceof Expression.Ordinal ordinal
                ? output(ordinal)
                : scope.lookingIn(input.names(), aliases).resolve(key);
        if (PendingAccumulator.occursIn(value)) {
            throw new PintailException(ErrorCode.INVALID_QUERY, "An aggregate function cannot be used in GROUP BY");
        }
        return Stream.of(value);
    }

    /** Resolves the keys, and adds those that are not among the columns. */
    private List<Ordered.Key> sortKeys(List<SortKey> order, List<RexNode> columns) {
        List<Ordered.Key> sortKeys = new ArrayList<>();
        for (SortKey key : order) {
            List<RexNode> values = meansAll(key.expression())
                    ? outputValues()
                    : List.of(
                            key.expression() instanceof Expression.Ordinal ordinal
                                    ? output(ordinal)
                                    : scope.lookingIn(aliases, input.names()).resolve(key.expression()));
            for (RexNode value : values) {
                Functions.checkSortable(Types.of(value));
                boolean nullsFirst = Objects.requireNonNullElse(key.nullsFirst(), !key.descending());
                sortKeys.add(new Ordered.Key(Grouping.positionIn(columns, value), key.descending(), nullsFirst));
            }
        }
        return sortKeys;
    }

    private boolean meansAll(Expression key) {
        return key instanceof Expression.Column column
                && column.name().size() == 1
                && column.name().getFirst().equalsIgnoreCase("all")
                && input.names().plus(aliases).find(column.name()).isEmpty();
    }

    private RexNode output(Expression.Ordinal ordinal) {
        if (ordinal.position() < 1 || ordinal.position() > outputs.size()) {
            throw new PintailException(
                    ErrorCode.INVALID_QUERY,
                    "Position " + ordinal.position() + " is not among the " + outputs.size() + " selected columns");
        }
        return outputs.get(ordinal.position() - 1).value();
    }

    private List<RexNode> outputValues() {
        return outputs.stream().map(Attribute::value).collect(Collectors.toCollection(ArrayList::new));
    }

    private RelNode compute(List<RexNode> columns) {
        if (!grouped && outputValues().stream().noneMatch(PendingAccumulator::occursIn)) {
            if (columns.stream().anyMatch(PendingAccumulator::occursIn)) {
                throw new PintailException(
                        ErrorCode.INVALID_QUERY, "ORDER BY aggregates, but the query does not group");
            }
            return Subqueries.project(input.node(), columns);
        }
        Grouping grouping = new Grouping(input, keys);
        List<RexNode> results = grouping.apply(columns);
        Optional<RexNode> test = having.map(grouping::apply);
        RelNode groups = grouping.aggregate();
        if (test.isPresent() && !RexUtil.isDeterministic(test.get())) {
            // The test may use an output's random draw, so the two are computed together.
            RelNode tested = Subqueries.project(
                    groups, Stream.concat(results.stream(), test.stream()).toList());
            RelNode kept = Relations.filter(tested, List.of(Scalars.column(tested, results.size())));
            return Relations.select(kept, ImmutableBitSet.range(results.size()).asList());
        }
        return Subqueries.project(
                test.map(condition -> Subqueries.filter(groups, condition)).orElse(groups), results);
    }

    private Relation finish(RelNode columns, List<Ordered.Key> sortKeys) {
        RelNode sorted = sortKeys.isEmpty() ? columns : new Ordered(columns, sortKeys, 0, Ordered.ALL);
        RelNode result =
                Relations.select(sorted, ImmutableBitSet.range(outputs.size()).asList());
        return new Relation(
                result,
                new Names(IntStream.range(0, outputs.size())
                        .mapToObj(i -> outputs.get(i).withValue(Scalars.column(result, i)))
                        .toList()));
    }
}
