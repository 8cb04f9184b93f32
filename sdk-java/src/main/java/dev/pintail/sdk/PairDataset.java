package dev.pintail.sdk;

import dev.pintail.protocol.dag.Operator;
import dev.pintail.sdk.function.FlatMapFunction;
import dev.pintail.sdk.function.Function;
import dev.pintail.sdk.function.Function2;
import dev.pintail.sdk.steps.Flow;
import dev.pintail.sdk.steps.Site;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A dataset of keys and values, with the methods of Spark's {@code JavaPairRDD}.
 *
 * <p>Keys are the same if they are {@code equals}, and null is a key like any other. A key may be a string, a boxed
 * value, a {@code BigDecimal}, a {@code java.time} value, an enum, or a record or list of such things. A key whose
 * equality cannot be told from its contents fails the job, with the name of its class.
 */
public final class PairDataset<K extends @Nullable Object, V extends @Nullable Object> extends Dataset<Pair<K, V>> {
    PairDataset(Plan<Pair<K, V>> definition) {
        super(definition);
    }

    public Dataset<K> keys() {
        return new Dataset<>(Halves.keys(plan(), Plan.site("keys")));
    }

    public Dataset<V> values() {
        return new Dataset<>(Halves.values(plan(), Plan.site("values")));
    }

    public <W extends @Nullable Object> PairDataset<K, W> mapValues(Function<V, W> function) {
        Site site = Plan.site("mapValues", function);
        return new PairDataset<>(plan().then(
                        site,
                        PairMaker.<K, W>tagged(),
                        flow -> flow.map(site, pair -> new Pair<>(pair.key(), function.call(pair.value())))));
    }

    public <W extends @Nullable Object> PairDataset<K, W> flatMapValues(FlatMapFunction<V, W> function) {
        Site site = Plan.site("flatMapValues", function);
        return new PairDataset<>(plan().then(
                        site,
                        PairMaker.<K, W>tagged(),
                        flow -> flow.flatMap(
                                site,
                                pair -> Flow.mapped(
                                        function.call(pair.value()), value -> new Pair<>(pair.key(), value)))));
    }

    /** Combines the values of each key with an associative and commutative function. The keys need not fit in memory. */
    public PairDataset<K, V> reduceByKey(Function2<V, V, V> function) {
        return reduced(function, null);
    }

    public PairDataset<K, V> reduceByKey(Function2<V, V, V> function, int partitions) {
        return reduced(function, partitions);
    }

    /** As {@link #aggregateByKey}, with one function for both jobs. */
    public PairDataset<K, V> foldByKey(V zero, Function2<V, V, V> function) {
        return aggregated(Plan.site("foldByKey", function), zero, function, function, null);
    }

    /**
     * Adds each key's values to any number of copies of {@code zero}, and merges those. Both functions may change and
     * return their first argument.
     */
    public <U extends @Nullable Object> PairDataset<K, U> aggregateByKey(
            U zero, Function2<U, V, U> add, Function2<U, U, U> merge) {
        return aggregated(Plan.site("aggregateByKey", add, merge), zero, add, merge, null);
    }

    public <U extends @Nullable Object> PairDataset<K, U> aggregateByKey(
            U zero, int partitions, Function2<U, V, U> add, Function2<U, U, U> merge) {
        return aggregated(Plan.site("aggregateByKey", add, merge), zero, add, merge, partitions);
    }

    /** As {@link #aggregateByKey}, where each result starts from a first value and not from a zero. */
    public <U extends @Nullable Object> PairDataset<K, U> combineByKey(
            Function<V, U> start, Function2<U, V, U> add, Function2<U, U, U> merge) {
        Site site = Plan.site("combineByKey", start, add, merge);
        return new PairDataset<>(Shuffles.merged(Shuffles.combined(plan(), site, start, add), site, merge, null));
    }

    /**
     * Each key with its values, in no order. They may be iterated any number of times. A key's values that do not fit in
     * memory are read from the executor's disk, so only a function that comes before the next shuffle, cache or result can use them.
     */
    public PairDataset<K, Iterable<V>> groupByKey() {
        return new PairDataset<>(Shuffles.grouped(plan(), Plan.site("groupByKey"), null));
    }

    public PairDataset<K, Iterable<V>> groupByKey(int partitions) {
        return new PairDataset<>(Shuffles.grouped(plan(), Plan.site("groupByKey"), partitions));
    }

    /** Each key of either dataset, with its values in this and in the other, as {@link #groupByKey()} gives them. */
    public <W extends @Nullable Object> PairDataset<K, Pair<Iterable<V>, Iterable<W>>> cogroup(
            PairDataset<K, W> other) {
        return new PairDataset<>(Joins.cogrouped(plan(), other.plan(), Plan.site("cogroup"), null));
    }

    public <W extends @Nullable Object> PairDataset<K, Pair<Iterable<V>, Iterable<W>>> cogroup(
            PairDataset<K, W> other, int partitions) {
        return new PairDataset<>(Joins.cogrouped(plan(), other.plan(), Plan.site("cogroup"), partitions));
    }

    /** Every pairing of values that have the same key. */
    public <W extends @Nullable Object> PairDataset<K, Pair<V, W>> join(PairDataset<K, W> other) {
        return new PairDataset<>(
                Joins.joined(plan(), other.plan(), Operator.JoinType.INNER, same -> same, same -> same, null));
    }

    public <W extends @Nullable Object> PairDataset<K, Pair<V, W>> join(PairDataset<K, W> other, int partitions) {
        return new PairDataset<>(
                Joins.joined(plan(), other.plan(), Operator.JoinType.INNER, same -> same, same -> same, partitions));
    }

    /** As {@link #join}, and also this dataset's pairs that have no match. A null value is an empty optional too. */
    public <W> PairDataset<K, Pair<V, Optional<W>>> leftOuterJoin(PairDataset<K, W> other) {
        return new PairDataset<>(
                Joins.joined(plan(), other.plan(), Operator.JoinType.LEFT, same -> same, Joins::optional, null));
    }

    public <W> PairDataset<K, Pair<V, Optional<W>>> leftOuterJoin(PairDataset<K, W> other, int partitions) {
        return new PairDataset<>(
                Joins.joined(plan(), other.plan(), Operator.JoinType.LEFT, same -> same, Joins::optional, partitions));
    }

    /** As {@link #join}, and also the other dataset's pairs that have no match. */
    public <W extends @Nullable Object> PairDataset<K, Pair<Optional<V>, W>> rightOuterJoin(PairDataset<K, W> other) {
        return new PairDataset<>(
                Joins.joined(plan(), other.plan(), Operator.JoinType.RIGHT, Joins::optional, same -> same, null));
    }

    public <W extends @Nullable Object> PairDataset<K, Pair<Optional<V>, W>> rightOuterJoin(
            PairDataset<K, W> other, int partitions) {
        return new PairDataset<>(
                Joins.joined(plan(), other.plan(), Operator.JoinType.RIGHT, Joins::optional, same -> same, partitions));
    }

    /** As {@link #join}, and also the pairs of both that have no match. */
    public <W> PairDataset<K, Pair<Optional<V>, Optional<W>>> fullOuterJoin(PairDataset<K, W> other) {
        return new PairDataset<>(
                Joins.joined(plan(), other.plan(), Operator.JoinType.FULL, Joins::optional, Joins::optional, null));
    }

    public <W> PairDataset<K, Pair<Optional<V>, Optional<W>>> fullOuterJoin(PairDataset<K, W> other, int partitions) {
        return new PairDataset<>(Joins.joined(
                plan(), other.plan(), Operator.JoinType.FULL, Joins::optional, Joins::optional, partitions));
    }

    /** The pairs whose keys the other dataset does not have. */
    public <W extends @Nullable Object> PairDataset<K, V> subtractByKey(PairDataset<K, W> other) {
        return new PairDataset<>(Joins.unmatched(plan(), other.plan(), null));
    }

    public <W extends @Nullable Object> PairDataset<K, V> subtractByKey(PairDataset<K, W> other, int partitions) {
        return new PairDataset<>(Joins.unmatched(plan(), other.plan(), partitions));
    }

    /**
     * Orders the pairs by the natural order of their keys, with null first, and records and lists by each part in turn.
     * Pairs with equal keys are in no order. A key with a {@code compareTo} of the user's own is refused.
     */
    public PairDataset<K, V> sortByKey() {
        return sortByKey(true);
    }

    public PairDataset<K, V> sortByKey(boolean ascending) {
        return new PairDataset<>(Shuffles.sorted(plan(), Operators.keyOrder(ascending), Plan.site("sortByKey"), null));
    }

    /** Orders the pairs, in at most this many partitions. */
    public PairDataset<K, V> sortByKey(boolean ascending, int partitions) {
        return new PairDataset<>(
                Shuffles.sorted(plan(), Operators.keyOrder(ascending), Plan.site("sortByKey"), partitions));
    }

    /** Runs a job, and returns the last value of each key. */
    public Map<K, V> collectAsMap() {
        Map<K, V> values = new LinkedHashMap<>();
        try (Stream<Pair<K, V>> pairs = stream()) {
            pairs.forEach(pair -> values.put(pair.key(), pair.value()));
        }
        return values;
    }

    /** Runs a job, and returns how many values each key has. */
    public Map<K, Long> countByKey() {
        return keys().countByValue();
    }

    /** The pairs as rows with the columns {@code key} and {@code value}, of these classes. It runs no job. */
    public DataFrame toDF(Class<K> keyType, Class<V> valueType) {
        return Datasets.toFrame(plan(), JavaTypes.generic(Pair.class, keyType, valueType));
    }

    @Override
    public PairDataset<K, V> filter(Function<Pair<K, V>, Boolean> predicate) {
        return same(super.filter(predicate));
    }

    @Override
    public PairDataset<K, V> distinct() {
        return same(super.distinct());
    }

    @Override
    public PairDataset<K, V> distinct(int partitions) {
        return same(super.distinct(partitions));
    }

    @Override
    public PairDataset<K, V> union(Dataset<Pair<K, V>> other) {
        return same(super.union(other));
    }

    @Override
    public PairDataset<K, V> sample(boolean withReplacement, double fraction) {
        return same(super.sample(withReplacement, fraction));
    }

    @Override
    public PairDataset<K, V> sample(boolean withReplacement, double fraction, long seed) {
        return same(super.sample(withReplacement, fraction, seed));
    }

    @Override
    public PairDataset<K, V> repartition(int partitions) {
        return same(super.repartition(partitions));
    }

    @Override
    public PairDataset<K, V> coalesce(int partitions) {
        return same(super.coalesce(partitions));
    }

    @Override
    public PairDataset<K, V> cache() {
        super.cache();
        return this;
    }

    @Override
    public PairDataset<K, V> unpersist() {
        super.unpersist();
        return this;
    }

    @Override
    public PairDataset<K, V> checkpoint() {
        super.checkpoint();
        return this;
    }

    private PairDataset<K, V> same(Dataset<Pair<K, V>> pairs) {
        return new PairDataset<>(pairs.plan());
    }

    private PairDataset<K, V> reduced(Function2<V, V, V> function, @Nullable Integer partitions) {
        Site site = Plan.site("reduceByKey", function);
        return new PairDataset<>(
                Shuffles.merged(Shuffles.combined(plan(), site, value -> value, function), site, function, partitions));
    }

    private <U extends @Nullable Object> PairDataset<K, U> aggregated(
            Site site, U zero, Function2<U, V, U> add, Function2<U, U, U> merge, @Nullable Integer partitions) {
        Prototype<U> start = Prototype.of(zero);
        Plan<Pair<K, U>> combined = Shuffles.combined(plan(), site, value -> add.call(start.copy(), value), add);
        return new PairDataset<>(Shuffles.merged(combined, site, merge, partitions));
    }
}
