package dev.pintail.sdk;

import dev.pintail.protocol.dag.Operator;
import dev.pintail.sdk.function.FlatMapFunction;
import dev.pintail.sdk.function.Function;
import dev.pintail.sdk.function.Function2;
import dev.pintail.sdk.steps.Sampling;
import dev.pintail.sdk.steps.Site;
import java.util.Iterator;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Java objects in partitions, with the methods of Spark's {@code JavaRDD}. A dataset is lazy: only the {@linkplain
 * DatasetActions actions} run a job.
 *
 * <p>A function that captures something that cannot be serialised is refused by the call that it is given to. One that
 * throws fails the job, with the place of that call.
 */
public sealed class Dataset<T extends @Nullable Object> extends DatasetActions<T> permits PairDataset {
    private final Plan<T> definition;
    private volatile @Nullable Plan<T> stored;

    Dataset(Plan<T> definition) {
        this.definition = definition;
    }

    @Override
    final Plan<T> plan() {
        return Objects.requireNonNullElse(stored, definition);
    }

    public <R extends @Nullable Object> Dataset<R> map(Function<T, R> function) {
        Site site = Plan.site("map", function);
        return new Dataset<>(plan().<R>then(site, flow -> flow.map(site, function))
                .typed(() -> Signature.of(function, "call").result()));
    }

    public <R extends @Nullable Object> Dataset<R> flatMap(FlatMapFunction<T, R> function) {
        Site site = Plan.site("flatMap", function);
        return new Dataset<>(plan().then(site, flow -> flow.flatMap(site, function)));
    }

    public Dataset<T> filter(Function<T, Boolean> predicate) {
        Site site = Plan.site("filter", predicate);
        return new Dataset<>(plan().narrow(site, flow -> flow.filter(site, predicate)));
    }

    /** Calls the function once for each partition, empty ones too. Elements are computed as it asks for them. */
    public <R extends @Nullable Object> Dataset<R> mapPartitions(FlatMapFunction<Iterator<T>, R> function) {
        Site site = Plan.site("mapPartitions", function);
        return new Dataset<>(
                plan().then(site, flow -> flow.mapPartitions(site, (partition, elements) -> function.call(elements))));
    }

    /** As {@link #mapPartitions}, with the partition's number, counted from 0. */
    public <R extends @Nullable Object> Dataset<R> mapPartitionsWithIndex(
            Function2<Integer, Iterator<T>, Iterator<R>> function) {
        Site site = Plan.site("mapPartitionsWithIndex", function);
        return new Dataset<>(plan().then(site, flow -> flow.mapPartitions(site, function)));
    }

    public <K extends @Nullable Object, V extends @Nullable Object> PairDataset<K, V> mapToPair(
            Function<T, Pair<K, V>> function) {
        Site site = Plan.site("mapToPair", function);
        return new PairDataset<>(plan().then(site, PairMaker.<K, V>tagged(), flow -> flow.mapToPair(site, function)));
    }

    public <K extends @Nullable Object, V extends @Nullable Object> PairDataset<K, V> flatMapToPair(
            FlatMapFunction<T, Pair<K, V>> function) {
        Site site = Plan.site("flatMapToPair", function);
        return new PairDataset<>(plan().then(
                        site,
                        PairMaker.<K, V>tagged(),
                        flow -> flow.flatMap(site, function).mapToPair(site, pair -> pair)));
    }

    /** Pairs each element with the key that the function gives for it. */
    public <K extends @Nullable Object> PairDataset<K, T> keyBy(Function<T, K> key) {
        return new PairDataset<>(keyed(Plan.site("keyBy", key), key));
    }

    /** Groups the elements by a key, as {@link PairDataset#groupByKey()} does. */
    public <K extends @Nullable Object> PairDataset<K, Iterable<T>> groupBy(Function<T, K> key) {
        return keyBy(key).groupByKey();
    }

    /** Orders the elements by a key, as {@link PairDataset#sortByKey()} does. */
    public <K extends @Nullable Object> Dataset<T> sortBy(Function<T, K> key) {
        return sortBy(key, true);
    }

    public <K extends @Nullable Object> Dataset<T> sortBy(Function<T, K> key, boolean ascending) {
        return sorted(key, Operators.keyOrder(ascending), null);
    }

    /** Orders the elements, in at most this many partitions. */
    public <K extends @Nullable Object> Dataset<T> sortBy(Function<T, K> key, boolean ascending, int partitions) {
        return sorted(key, Operators.keyOrder(ascending), partitions);
    }

    /** Drops duplicates, in no order. The elements must be fit to be {@linkplain PairDataset keys}. */
    public Dataset<T> distinct() {
        return new Dataset<>(Shuffles.distinct(plan(), Plan.site("distinct"), null));
    }

    public Dataset<T> distinct(int partitions) {
        return new Dataset<>(Shuffles.distinct(plan(), Plan.site("distinct"), partitions));
    }

    /** The elements of both, with duplicates, in no order. */
    public Dataset<T> union(Dataset<T> other) {
        return new Dataset<>(Shuffles.union(plan(), other.plan()));
    }

    /** As {@link #sample(boolean, double, long)}, with a seed that is drawn now. */
    public Dataset<T> sample(boolean withReplacement, double fraction) {
        return sample(withReplacement, fraction, ThreadLocalRandom.current().nextLong());
    }

    /**
     * Keeps each element by chance or, with replacement, that fraction of times on average. The same seed on the same
     * partitions gives the same sample.
     */
    public Dataset<T> sample(boolean withReplacement, double fraction, long seed) {
        Plan.require(
                fraction >= 0 && fraction <= (withReplacement ? Integer.MAX_VALUE : 1),
                "sample needs a fraction from 0 to 1, or higher with replacement, not " + fraction);
        Sampling sampling = withReplacement ? Sampling.WITH_REPLACEMENT : Sampling.WITHOUT_REPLACEMENT;
        Site site = Plan.site("sample");
        return new Dataset<>(plan().narrow(site, flow -> flow.sample(site, sampling, fraction, seed)));
    }

    /**
     * Pairs each element with its place in the order of the partitions, counted from 0. This computes the dataset now and
     * keeps it until the session ends, so that an element has the same index in every job.
     */
    public PairDataset<T, Long> zipWithIndex() {
        return new PairDataset<>(Indexes.zipped(plan(), Plan.site("zipWithIndex")));
    }

    /** Deals the elements out evenly into exactly this many partitions. */
    public Dataset<T> repartition(int partitions) {
        return new Dataset<>(Shuffles.repartition(plan(), partitions));
    }

    /** Merges partitions until there are at most this many. */
    public Dataset<T> coalesce(int partitions) {
        return new Dataset<>(Shuffles.coalesce(plan(), partitions));
    }

    /**
     * Has the first job that needs this dataset keep it, until {@link #unpersist} or the end of the session. That holds for
     * this dataset and for those made from it afterwards.
     *
     * @return this dataset
     */
    public Dataset<T> cache() {
        Plan<T> rows = plan().stored();
        rows.runner().cache(rows.input());
        stored = rows;
        return this;
    }

    /**
     * Drops what {@link #cache} kept. Later jobs compute it again.
     *
     * @return this dataset
     */
    public Dataset<T> unpersist() {
        Plan<T> rows = plan();
        if (stored != null) {
            rows.runner().unpersist(rows.input());
        }
        return this;
    }

    /**
     * Computes this dataset now, keeps it until the session ends, and forgets how it was made.
     *
     * @return this dataset
     */
    public Dataset<T> checkpoint() {
        stored = plan().checkpointed();
        return this;
    }

    /**
     * The elements as rows: a column for each component of a record or property of a bean, and otherwise the one column
     * {@code value}. Where generics hide the elements' class, as after {@link #flatMap}, a job looks at the first few now.
     *
     * @param names if any are given, one for each column
     */
    public DataFrame toDF(String... names) {
        DataFrame frame = Datasets.toFrame(this);
        return names.length == 0 ? frame : frame.toDF(names);
    }

    /** As {@link #toDF(String...)}, for elements of this class. It runs no job. */
    public DataFrame toDF(Class<T> type) {
        return Datasets.toFrame(plan(), type);
    }

    private <K extends @Nullable Object> Plan<Pair<K, T>> keyed(Site site, Function<T, K> key) {
        return plan().then(
                        site,
                        PairMaker.<K, T>tagged(),
                        flow -> flow.map(site, element -> new Pair<>(key.call(element), element)));
    }

    private <K extends @Nullable Object> Dataset<T> sorted(
            Function<T, K> key, Operator.SortKey order, @Nullable Integer partitions) {
        Site site = Plan.site("sortBy", key);
        return new Dataset<>(Halves.values(Shuffles.sorted(keyed(site, key), order, site, partitions), site)
                .typed(plan().type()));
    }
}
