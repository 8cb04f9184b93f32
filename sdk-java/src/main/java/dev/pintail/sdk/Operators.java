package dev.pintail.sdk;

import dev.pintail.protocol.dag.Expression;
import dev.pintail.protocol.dag.Operator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The DAG operators that datasets use. Their rows' columns are named {@code c0}, {@code c1} and so on where it matters. */
final class Operators {
    private Operators() {}

    /** An operator over one input, at the user's call. */
    static Lineage over(Lineage input, IntFunction<Operator> operator) {
        return new Lineage(operator.apply(input.id()), List.of(input), Runner.caller());
    }

    static Expression column(int position) {
        return new Expression.Column(List.of("c" + position), null);
    }

    /** An order by the first column. Its parameter is that of Spark's sorts. */
    static Operator.SortKey keyOrder(boolean ascending) {
        return new Operator.SortKey(column(0), !ascending, null);
    }

    /** The input, with its columns named by these numbers. */
    static Lineage numbered(Lineage input, int... numbers) {
        List<String> names =
                IntStream.of(numbers).mapToObj(number -> "c" + number).toList();
        return over(input, id -> new Operator.Alias(id, "rows", names));
    }

    static Lineage select(Lineage input, List<Expression> outputs) {
        return over(input, id -> new Operator.Select(id, outputs, List.of(), null));
    }

    static Lineage union(Lineage left, Lineage right) {
        return new Lineage(
                new Operator.SetOperation(left.id(), right.id(), Operator.SetOperator.UNION, true),
                List.of(left, right),
                Runner.caller());
    }

    /** Brings the rows that agree in the first column together, and next to each other. */
    static Lineage inRuns(Lineage input, @Nullable Integer partitions) {
        Lineage spread = repartition(input, partitions, List.of(column(0)));
        return over(spread, id -> new Operator.SortWithinPartitions(id, List.of(keyOrder(true))));
    }

    /** The rows as they are or, given a number, in so many partitions by their first column. */
    static Lineage inPartitions(Lineage input, @Nullable Integer partitions) {
        return partitions == null ? input : repartition(input, partitions, List.of(column(0)));
    }

    static Lineage repartition(Lineage input, @Nullable Integer partitions, List<Expression> keys) {
        Integer count = partitions == null ? null : positive(partitions);
        return over(input, id -> new Operator.Repartition(id, count, keys));
    }

    static Lineage coalesce(Lineage input, int partitions) {
        return over(input, id -> new Operator.Coalesce(id, positive(partitions)));
    }

    static int positive(int partitions) {
        Plan.require(partitions > 0, "The number of partitions must be at least 1, not " + partitions);
        return partitions;
    }
}
