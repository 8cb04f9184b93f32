package dev.pintail.sdk;

import dev.pintail.protocol.dag.Expression;
import dev.pintail.protocol.dag.Operator;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.sdk.encoding.Encoder;
import dev.pintail.sdk.steps.ConvertedEncoder;
import dev.pintail.sdk.steps.Site;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The plans that bring two datasets together by key. A null key is tagged like any other, so it matches itself. */
final class Joins {
    private static final Expression ABSENT = new Expression.Literal(Primitive.BINARY, null);

    private Joins() {}

    /** Reads a side of an outer join, whose column is null where it had no match. */
    @SuppressWarnings("NullAway") // A tagged encoder takes and gives null, whatever its type says.
    static <V> Encoder<Optional<V>> optional(Encoder<V> values) {
        return new ConvertedEncoder<@Nullable V, Optional<V>>(
                values, Optional::ofNullable, value -> value.orElse(null));
    }

    /**
     * Pairs of the key and both values.
     *
     * @param leftReader from the encoder that wrote the left side's values to one that reads them from the join
     * @param partitions how many the result has, or null to go by its size
     */
    static <
                    K extends @Nullable Object,
                    V extends @Nullable Object,
                    W extends @Nullable Object,
                    L extends @Nullable Object,
                    R extends @Nullable Object>
            Plan<Pair<K, Pair<L, R>>> joined(
                    Plan<Pair<K, V>> left,
                    Plan<Pair<K, W>> right,
                    Operator.JoinType type,
                    Function<Encoder<V>, Encoder<L>> leftReader,
                    Function<Encoder<W>, Encoder<R>> rightReader,
                    @Nullable Integer partitions) {
        Encoder<V> leftValues = PairMaker.valuesOf(left);
        Encoder<W> rightValues = PairMaker.valuesOf(right);
        Lineage rows = join(left, leftValues, right, rightValues, type);
        return Plan.reading(
                left.runner(),
                Operators.inPartitions(rows, partitions),
                PairMaker.<K, Pair<L, R>>byKey(
                        PairMaker.encoder(leftReader.apply(leftValues), rightReader.apply(rightValues))),
                PairMaker.<K, Pair<L, R>>tagged());
    }

    /** The pairs on the left whose keys are not on the right. */
    static <K extends @Nullable Object, V extends @Nullable Object, W extends @Nullable Object>
            Plan<Pair<K, V>> unmatched(Plan<Pair<K, V>> left, Plan<Pair<K, W>> right, @Nullable Integer partitions) {
        Encoder<V> values = PairMaker.valuesOf(left);
        Lineage rows = join(left, values, right, PairMaker.valuesOf(right), Operator.JoinType.ANTI);
        return left.from(Operators.inPartitions(rows, partitions), PairMaker.byKey(values));
    }

    static <K extends @Nullable Object, V extends @Nullable Object, W extends @Nullable Object>
            Plan<Pair<K, Pair<Iterable<V>, Iterable<W>>>> cogrouped(
                    Plan<Pair<K, V>> left, Plan<Pair<K, W>> right, Site site, @Nullable Integer partitions) {
        checkSameSession(left, right);
        Encoder<V> leftValues = PairMaker.valuesOf(left);
        Encoder<W> rightValues = PairMaker.valuesOf(right);
        Expression key = Operators.column(0);
        Expression value = Operators.column(1);
        Lineage both = Operators.union(
                Operators.select(left.rows(PairMaker.byKey(leftValues)), List.of(key, value, ABSENT)),
                Operators.select(right.rows(PairMaker.byKey(rightValues)), List.of(key, ABSENT, value)));
        return Shuffles.<K, Pair<Iterable<V>, Iterable<W>>>groups(
                left.runner(),
                Operators.inRuns(both, partitions),
                site,
                List.of(leftValues, rightValues),
                (shared, sides) ->
                        new Pair<>(shared, new Pair<>(Shuffles.<V>side(sides, 0), Shuffles.<W>side(sides, 1))));
    }

    static void checkSameSession(Plan<?> left, Plan<?> right) {
        Plan.require(left.runner().equals(right.runner()), "The two datasets belong to different sessions");
    }

    private static <K extends @Nullable Object, V extends @Nullable Object, W extends @Nullable Object> Lineage join(
            Plan<Pair<K, V>> left,
            Encoder<V> leftValues,
            Plan<Pair<K, W>> right,
            Encoder<W> rightValues,
            Operator.JoinType type) {
        checkSameSession(left, right);
        Lineage first = left.rows(PairMaker.byKey(leftValues));
        Lineage second = Operators.numbered(right.rows(PairMaker.byKey(rightValues)), 0, 2);
        return new Lineage(
                new Operator.Join(first.id(), second.id(), type, null, List.of("c0"), false),
                List.of(first, second),
                Runner.caller());
    }
}
