package dev.pintail.planner.analysis;

import dev.pintail.planner.algebra.Arranged;
import dev.pintail.planner.algebra.Ordered;
import dev.pintail.planner.algebra.Relations;
import dev.pintail.planner.algebra.Scalars;
import dev.pintail.planner.algebra.Types;
import dev.pintail.planner.subquery.Lowering;
import dev.pintail.protocol.dag.Expression;
import dev.pintail.protocol.dag.Operator;
import dev.pintail.protocol.dag.Operator.SortKey;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.stage.Output;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/** Resolves the operators by which users choose partitions themselves. */
final class Partitioning {

    private Partitioning() {}

    static Relation repartition(Relation input, Operator.Repartition operator, Scope scope) {
        OptionalInt count = count(operator);
        return arrange(input, keys(operator, scope), columns -> new Arranged.Repartition(columns, count));
    }

    /** With no keys there are no ranges, and rows are dealt out evenly. */
    static Relation byRange(Relation input, Operator.Repartition operator, Scope scope) {
        OptionalInt count = count(operator);
        List<RexNode> keys =
                keys(operator, scope).stream().map(Functions::sortable).toList();
        return keys.isEmpty()
                ? repartition(input, operator, scope)
                : arrange(input, keys, columns -> new Arranged.Ranges(columns, count));
    }

    private static OptionalInt count(Operator.Repartition operator) {
        return operator.partitions() == null
                ? OptionalInt.empty()
                : OptionalInt.of(checked(operator.partitions(), Output.Shuffle.MAX_PARTITIONS));
    }

    private static List<RexNode> keys(Operator.Repartition operator, Scope scope) {
        List<RexNode> keys = operator.keys().stream()
                .map(key -> scope.perRow("repartition", key))
                .toList();
        keys.forEach(key -> Functions.checkComparable(Types.of(key)));
        return keys;
    }

    static Relation coalesce(Relation input, int partitions) {
        return input.withNode(
                new Arranged(input.node(), new Arranged.Coalesce(checked(partitions, Integer.MAX_VALUE))));
    }

    static Relation sortWithin(Relation input, List<SortKey> order, Scope scope) {
        List<RexNode> keys = order.stream()
                .map(key -> key.expression() instanceof Expression.Ordinal ordinal
                        ? SelectBlock.valueAt(ordinal, input.names().visible())
                        : scope.perRow("a sort within partitions", key.expression()))
                .map(Functions::sortable)
                .toList();

        return arrange(
                input,
                keys,
                columns -> new Arranged.LocalSort(IntStream.range(0, order.size())
                        .mapToObj(i -> Ordered.Key.of(columns.get(i), order.get(i)))
                        .toList()));
    }

    private static Relation arrange(
            Relation input, List<RexNode> keys, Function<List<Integer>, Arranged.Arrangement> how) {
        Numbering<RexNode> columns = new Numbering<>(Scalars.columns(input.node()));
        List<Integer> positions = keys.stream().map(columns::positionOf).toList();
        RelNode arranged = new Arranged(Lowering.project(input.node(), columns), how.apply(positions));
        return input.withNode(Relations.project(arranged, Scalars.columns(input.node())));
    }

    private static int checked(int partitions, int most) {
        if (partitions < 1 || partitions > most) {
            throw new PintailException(
                    ErrorCode.INVALID_QUERY,
                    "The number of partitions must be from 1 to " + most + ", not " + partitions);
        }
        return partitions;
    }
}
