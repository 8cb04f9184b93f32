package dev.pintail.sdk;

import dev.pintail.protocol.dag.Operator;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.sdk.encoding.Encoder;
import dev.pintail.sdk.encoding.Encoders;
import dev.pintail.sdk.function.Function;
import dev.pintail.sdk.function.Function2;
import dev.pintail.sdk.steps.ConvertedEncoder;
import dev.pintail.sdk.steps.Flow;
import dev.pintail.sdk.steps.Keyed;
import dev.pintail.sdk.steps.Site;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The plans that move one dataset's elements between partitions. The kernel does the moving, on tagged columns. */
final class Shuffles {
    private Shuffles() {}

    /** Folds each key's values within a partition, as far as memory allows. */
    static <K extends @Nullable Object, V extends @Nullable Object, S extends @Nullable Object>
            Plan<Pair<K, S>> combined(Plan<Pair<K, V>> pairs, Site site, Function<V, S> start, Function2<S, V, S> add) {
        return pairs.then(
                site, PairMaker.<K, S>tagged(), flow -> Flow.combined(flow, site, start, add, new PairMaker<K, S>()));
    }

    /** One pair for each key. */
    static <K extends @Nullable Object, V extends @Nullable Object> Plan<Pair<K, V>> merged(
            Plan<Pair<K, V>> pairs, Site site, Function2<V, V, V> merge, @Nullable Integer partitions) {
        Encoder<Pair<K, V>> byKey = PairMaker.byKey(PairMaker.valuesOf(pairs));
        return pairs.from(Operators.inRuns(pairs.rows(byKey), partitions), byKey)
                .narrow(site, flow -> Flow.merged(flow, site, merge, new PairMaker<K, V>()));
    }

    static <K extends @Nullable Object, V extends @Nullable Object> Plan<Pair<K, Iterable<V>>> grouped(
            Plan<Pair<K, V>> pairs, Site site, @Nullable Integer partitions) {
        Encoder<V> values = PairMaker.valuesOf(pairs);
        Lineage runs = Operators.inRuns(pairs.rows(PairMaker.byKey(values)), partitions);
        return Shuffles.<K, Iterable<V>>groups(
                pairs.runner(),
                runs,
                site,
                List.of(values),
                (key, sides) -> new Pair<>(key, Shuffles.<V>side(sides, 0)));
    }

    /** The groups in rows that are laid out as {@link Flow#groups} needs. */
    static <K extends @Nullable Object, G> Plan<Pair<K, G>> groups(
            Runner runner,
            Lineage runs,
            Site site,
            List<Encoder<?>> sides,
            Keyed.Maker<K, List<List<?>>, Pair<K, G>> maker) {
        Encoder<Pair<K, G>> general = PairMaker.<K, G>tagged();
        return Plan.reading(runner, runs, general, general).narrow(site, rows -> Flow.groups(sides, maker));
    }

    @SuppressWarnings("unchecked") // Each side's column was written from a dataset of that side's type.
    static <V extends @Nullable Object> Iterable<V> side(List<List<?>> sides, int side) {
        return (Iterable<V>) sides.get(side);
    }

    static <K extends @Nullable Object, V extends @Nullable Object> Plan<Pair<K, V>> sorted(
            Plan<Pair<K, V>> pairs, Operator.SortKey order, Site site, @Nullable Integer partitions) {
        Encoder<V> values = PairMaker.valuesOf(pairs);
        Encoder<Pair<K, V>> encoder = PairMaker.encoder(
                new ConvertedEncoder<K, K>(Encoders.<K>taggedKey(), key -> key, Shuffles::sortable), values);
        Lineage rows = pairs.narrow(site, flow -> flow).rows(encoder);
        Lineage sorted = Operators.over(rows, id -> new Operator.Sort(id, List.of(order)));
        return pairs.from(
                partitions == null ? sorted : Operators.coalesce(sorted, partitions), PairMaker.byKey(values));
    }

    static <T extends @Nullable Object> Plan<T> distinct(Plan<T> elements, Site site, @Nullable Integer partitions) {
        Encoder<T> keys = Encoders.<T>taggedKey();
        Lineage rows = Operators.numbered(elements.narrow(site, flow -> flow).rows(keys), 0);
        return elements.from(Operators.inPartitions(Operators.over(rows, Operator.Distinct::new), partitions), keys);
    }

    static <T extends @Nullable Object> Plan<T> union(Plan<T> left, Plan<T> right) {
        Joins.checkSameSession(left, right);
        Encoder<T> encoder = left.general();
        return left.from(Operators.union(left.rows(encoder), right.rows(encoder)), encoder)
                .typed(() -> Object.class);
    }

    static <T extends @Nullable Object> Plan<T> repartition(Plan<T> elements, int partitions) {
        Encoder<T> encoder = elements.encoder();
        return elements.from(Operators.repartition(elements.rows(encoder), partitions, List.of()), encoder);
    }

    static <T extends @Nullable Object> Plan<T> coalesce(Plan<T> elements, int partitions) {
        Encoder<T> encoder = elements.encoder();
        return elements.from(Operators.coalesce(elements.rows(encoder), partitions), encoder);
    }

    /** The kernel sorts a record by its components, which would silently differ from an order of its own. */
    private static <K extends @Nullable Object> K sortable(K key) {
        if (key instanceof Record && key instanceof Comparable) {
            throw new PintailException(
                    ErrorCode.UNSUPPORTED,
                    "Executors cannot sort by the compareTo of "
                            + key.getClass().getName()
                            + ". Sort by the values that it compares, in a list or a plain record");
        }
        return key;
    }
}
