package dev.pintail.sdk;

import dev.pintail.protocol.dag.Expression;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.sdk.encoding.Encoder;
import dev.pintail.sdk.encoding.Encoders;
import dev.pintail.sdk.function.Function2;
import dev.pintail.sdk.function.Ordering;
import dev.pintail.sdk.function.VoidFunction;
import dev.pintail.sdk.steps.Site;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The calls on a {@link Dataset} that run a job. Each waits for its job, and throws a {@link PintailException} if that
 * fails.
 */
public abstract sealed class DatasetActions<T extends @Nullable Object> permits Dataset {
    DatasetActions() {}

    abstract Plan<T> plan();

    /** Every element, in the order of the partitions. */
    public List<T> collect() {
        return plan().collect();
    }

    /** Every element, in the order of the partitions, fetched as it is read. Close the stream to stop early. */
    public Stream<T> stream() {
        return plan().stream();
    }

    public long count() {
        Plan<T> plan = plan();
        Site site = Plan.site("count");
        if (plan.held() != null) {
            Expression rows = new Expression.Call("count", List.of(Encoders.literal(1)), false, null, null);
            Encoder<Long> total = Encoders.of(Long.class);
            return Plan.reading(plan.runner(), Operators.select(plan.input(), List.of(rows)), total, total)
                    .collect()
                    .get(0);
        }
        Plan<long[]> counts = plan.then(
                site,
                flow -> flow.aggregate(site, () -> new long[1], (count, element) -> {
                    count[0]++;
                    return count;
                }));
        return counts.collect().stream().mapToLong(count -> count[0]).sum();
    }

    public boolean isEmpty() {
        return take(1).isEmpty();
    }

    /** The first elements. No partition is computed further than that many. */
    public List<T> take(int count) {
        Plan.require(count >= 0, "take needs a count of at least 0, not " + count);
        Site site = Plan.site("take");
        try (Stream<T> elements = plan().narrow(site, flow -> flow.limit(site, count)).stream()) {
            return elements.limit(count).collect(Collectors.toCollection(ArrayList::new));
        }
    }

    /**
     * The first element.
     *
     * @throws NoSuchElementException if there is none
     */
    public T first() {
        return firstOf(take(1), "first");
    }

    /**
     * Combines the elements with an associative function, in their order.
     *
     * @throws NoSuchElementException if there is none
     */
    public T reduce(Function2<T, T, T> function) {
        return reduce(Plan.site("reduce", function), function);
    }

    /** As {@link #aggregate}, with one function for both jobs. */
    public T fold(T zero, Function2<T, T, T> function) {
        return aggregate(Plan.site("fold", function), zero, function, function);
    }

    /**
     * Adds each partition's elements to a copy of {@code zero}, and merges the results into another. Both functions may
     * change and return their first argument.
     */
    public <U extends @Nullable Object> U aggregate(U zero, Function2<U, T, U> add, Function2<U, U, U> merge) {
        return aggregate(Plan.site("aggregate", add), zero, add, merge);
    }

    /** How often each element occurs. */
    public Map<T, Long> countByValue() {
        Site site = Plan.site("countByValue");
        Plan<Pair<T, Long>> ones = plan().then(
                        site, PairMaker.<T, Long>tagged(), flow -> flow.map(site, element -> new Pair<>(element, 1L)));
        Map<T, Long> counts = new HashMap<>();
        try (Stream<Pair<T, Long>> partial = Shuffles.combined(ones, site, one -> one, Long::sum).stream()) {
            partial.forEach(pair -> counts.merge(pair.key(), pair.value(), Long::sum));
        }
        return counts;
    }

    /**
     * The greatest element, by a comparator that must be serialisable.
     *
     * @throws NoSuchElementException if there is none
     */
    public T max(Comparator<? super T> order) {
        return reduce(Plan.site("max", order), (best, next) -> order.compare(next, best) > 0 ? next : best);
    }

    /** As {@link #max(Comparator)}, for a lambda. */
    public T max(Ordering<? super T> order) {
        return max((Comparator<? super T>) order);
    }

    /**
     * The least element, by a comparator that must be serialisable.
     *
     * @throws NoSuchElementException if there is none
     */
    public T min(Comparator<? super T> order) {
        return reduce(Plan.site("min", order), (best, next) -> order.compare(next, best) < 0 ? next : best);
    }

    /** As {@link #min(Comparator)}, for a lambda. */
    public T min(Ordering<? super T> order) {
        return min((Comparator<? super T>) order);
    }

    /** The greatest elements in their natural order, greatest first. */
    public List<T> top(int count) {
        return least("top", count, Collections.reverseOrder());
    }

    /** The greatest elements by a comparator that must be serialisable, greatest first. */
    public List<T> top(int count, Comparator<? super T> order) {
        return least("top", count, Collections.reverseOrder(order));
    }

    /** As {@link #top(int, Comparator)}, for a lambda. */
    public List<T> top(int count, Ordering<? super T> order) {
        return top(count, (Comparator<? super T>) order);
    }

    /** The least elements in their natural order, least first. */
    public List<T> takeOrdered(int count) {
        return least("takeOrdered", count, Collections.<T>reverseOrder().reversed());
    }

    /** The least elements by a comparator that must be serialisable, least first. */
    public List<T> takeOrdered(int count, Comparator<? super T> order) {
        return least("takeOrdered", count, order);
    }

    /** As {@link #takeOrdered(int, Comparator)}, for a lambda. */
    public List<T> takeOrdered(int count, Ordering<? super T> order) {
        return least("takeOrdered", count, order);
    }

    /** Calls the function on each element, in an executor. A task that is retried calls it again. */
    public void foreach(VoidFunction<T> function) {
        Site site = Plan.site("foreach", function);
        plan().narrow(
                        site,
                        flow -> flow.filter(site, element -> {
                            function.call(element);
                            return false;
                        }))
                .collect();
    }

    /** Calls the function on each partition, empty ones too, in an executor. A task that is retried calls it again. */
    public void foreachPartition(VoidFunction<Iterator<T>> function) {
        Site site = Plan.site("foreachPartition", function);
        plan().narrow(
                        site,
                        flow -> flow.mapPartitions(site, (partition, elements) -> {
                            function.call(elements);
                            return Collections.emptyIterator();
                        }))
                .collect();
    }

    /** Writes each element's {@code toString} as a line, into files in a folder that must not hold data yet. */
    public void saveAsTextFile(String path) {
        Site site = Plan.site("saveAsTextFile");
        Encoder<String> lines = Encoders.of(String.class);
        plan().then(site, lines, flow -> flow.map(site, element -> String.valueOf(element)))
                .frame(lines)
                .write()
                .format("text")
                .save(path);
    }

    /** How many partitions there are. That follows from the size of the data, so this runs the shuffles that lead here. */
    public int getNumPartitions() {
        Site site = Plan.site("getNumPartitions");
        return plan().<Integer>then(
                        site,
                        flow -> flow.mapPartitions(
                                site,
                                (partition, elements) -> List.of(partition).iterator()))
                .collect()
                .size();
    }

    private T reduce(Site site, Function2<T, T, T> function) {
        List<T> partial =
                plan().<T>then(site, flow -> flow.reduce(site, function)).collect();
        T result = firstOf(partial, site.name());
        for (T next : partial.subList(1, partial.size())) {
            result = callHere(site, function, result, next);
        }
        return result;
    }

    private <U extends @Nullable Object> U aggregate(
            Site site, U zero, Function2<U, T, U> add, Function2<U, U, U> merge) {
        Prototype<U> start = Prototype.of(zero);
        U result = start.copy();
        for (U partial : plan().<U>then(site, flow -> flow.aggregate(site, start::copy, add))
                .collect()) {
            result = callHere(site, merge, result, partial);
        }
        return result;
    }

    private List<T> least(String name, int count, Comparator<? super T> order) {
        Plan.require(count >= 0, name + " needs a count of at least 0, not " + count);
        Site site = Plan.site(name, order);
        List<T> candidates =
                plan().narrow(site, flow -> flow.least(site, count, order)).collect();
        candidates.sort((left, right) -> DatasetActions.<T, Integer>callHere(site, order::compare, left, right));
        return new ArrayList<>(candidates.subList(0, Math.min(count, candidates.size())));
    }

    /** Calls the user's function on what executors returned, and reports a failure as they would. */
    private static <A extends @Nullable Object, R extends @Nullable Object> R callHere(
            Site site, Function2<A, A, R> function, A first, A second) {
        try {
            return site.call(function, first, second);
        } catch (PintailException e) {
            throw Origins.located(e.failure(), site.origin());
        }
    }

    private T firstOf(List<T> elements, String action) {
        if (elements.isEmpty()) {
            throw new NoSuchElementException(action + " needs an element, and the dataset is empty");
        }
        return elements.get(0);
    }
}
