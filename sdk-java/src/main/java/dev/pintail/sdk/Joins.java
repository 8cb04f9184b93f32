package dev.pintail.sdk;

import dev.pintail.protocol.dag.Expression;
import dev.pintail.protocol.dag.Operator;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.sdk.encoding.Encoder;
import dev.pintail.sdk.encoding.Encoders;
import dev.pintail.sdk.steps.ConvertedEncoder;
import dev.pintail.sdk.steps.Site;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The plans that bring two datasets together by key. A null key is tagged like any other, so it matches itself. */
final class Joins {
    private static final Expression ABSENT = new Expression.Literal(Primitive.BINARY, null);

    private Joins() {}

    /** Reads a side of an outer join, whose column is null where it had no match. */
    static <V> Encoder<Optional<V>> optional() {
        return new ConvertedEncoder<@Nullable V, Optional<V>>(
                Encoders.<@Nullable V>tagged(), Optional::ofNullable, value -> value.orElse(null));
    }

    /** Pairs of the key and both values, as these encoders read them. */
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
                    Encoder<L> leftValues,
                    Encoder<R> rightValues) {
        Encoder<Pair<K, Pair<L, R>>> rows =
                PairMaker.encoder(Encoders.<K>taggedKey(), PairMaker.encoder(leftValues, rightValues));
        return Plan.reading(left.runner(), join(left, right, type), rows, PairMaker.<K, Pair<L, R>>tagged());
    }

    /** The pairs on the left whose keys are not on the right. */
    static <K extends @Nullable Object, V extends @Nullable Object, W extends @Nullable Object>
            Plan<Pair<K, V>> unmatched(Plan<Pair<K, V>> left, Plan<Pair<K, W>> right) {
        return left.from(join(left, right, Operator.JoinType.ANTI), PairMaker.<K, V>byKey());
    }

    static <K extends @Nullable Object, V extends @Nullable Object, W extends @Nullable Object>
            Plan<Pair<K, Pair<Iterable<V>, Iterable<W>>>> cogrouped(
                    Plan<Pair<K, V>> left, Plan<Pair<K, W>> right, Site site) {
        checkSameSession(left, right);
        Expression key = Operators.column(0);
        Expression value = Operators.column(1);
        Lineage both = Operators.union(
                Operators.select(left.rows(PairMaker.<K, V>byKey()), List.of(key, value, ABSENT)),
                Operators.select(right.rows(PairMaker.<K, W>byKey()), List.of(key, ABSENT, value)));
        return Shuffles.<K, Pair<Iterable<V>, Iterable<W>>>groups(
                left.runner(),
                Operators.inRuns(both, null),
                site,
                2,
                (shared, sides) ->
                        new Pair<>(shared, new Pair<>(Shuffles.<V>side(sides, 0), Shuffles.<W>side(sides, 1))));
    }

    static void checkSameSession(Plan<?> left, Plan<?> right) {
        Plan.require(left.runner().equals(right.runner()), "The two datasets belong to different sessions");
    }

    private static <K extends @Nullable Object, V extends @Nullable Object, W extends @Nullable Object> Lineage join(
            Plan<Pair<K, V>> left, Plan<Pair<K, W>> right, Operator.JoinType type) {
        checkSameSession(left, right);
        Lineage first = left.rows(PairMaker.<K, V>byKey());
        Lineage second = Operators.numbered(right.rows(PairMaker.<K, W>byKey()), 0, 2);
        return new Lineage(
                new Operator.Join(first.id(), second.id(), type, null, List.of("c0"), false),
                List.of(first, second),
                Runner.caller());
    }
}
