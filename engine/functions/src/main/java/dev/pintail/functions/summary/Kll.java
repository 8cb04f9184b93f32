package dev.pintail.functions.summary;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ToDoubleBiFunction;
import org.apache.datasketches.kll.KllDoublesSketch;
import org.apache.datasketches.kll.KllFloatsSketch;
import org.apache.datasketches.kll.KllLongsSketch;
import org.apache.datasketches.kll.KllSketch;

/** KLL sketches, which estimate the quantiles and ranks of numbers of one type. */
public final class Kll<S extends KllSketch> {
    public static final Kll<?> LONGS = new Kll<>(
            KllLongsSketch::newHeapInstance,
            KllLongsSketch::heapify,
            (sketch, value) -> sketch.update(value.longValue()),
            KllLongsSketch::getQuantile,
            (sketch, value) -> sketch.getRank(value.longValue()),
            KllLongsSketch::toByteArray);
    public static final Kll<?> FLOATS = new Kll<>(
            KllFloatsSketch::newHeapInstance,
            KllFloatsSketch::heapify,
            (sketch, value) -> sketch.update(value.floatValue()),
            KllFloatsSketch::getQuantile,
            (sketch, value) -> sketch.getRank(value.floatValue()),
            KllFloatsSketch::toByteArray);
    public static final Kll<?> DOUBLES = new Kll<>(
            KllDoublesSketch::newHeapInstance,
            KllDoublesSketch::heapify,
            (sketch, value) -> sketch.update(value.doubleValue()),
            KllDoublesSketch::getQuantile,
            (sketch, value) -> sketch.getRank(value.doubleValue()),
            KllDoublesSketch::toByteArray);

    private final IntFunction<S> maker;
    private final Function<MemorySegment, S> reader;
    private final BiConsumer<S, Number> adder;
    private final BiFunction<S, Double, Number> quantile;
    private final ToDoubleBiFunction<S, Number> rank;
    private final Function<S, byte[]> writer;

    private Kll(
            IntFunction<S> maker,
            Function<MemorySegment, S> reader,
            BiConsumer<S, Number> adder,
            BiFunction<S, Double, Number> quantile,
            ToDoubleBiFunction<S, Number> rank,
            Function<S, byte[]> writer) {
        this.maker = maker;
        this.reader = reader;
        this.adder = adder;
        this.quantile = quantile;
        this.rank = rank;
        this.writer = writer;
    }

    /** Sketches values with this accuracy, which the library calls k. */
    public Summary ofValues(OptionalInt accuracy) {
        return new Summary() {
            @Override
            public Object gather(List<?> values) {
                S sketch = maker.apply(accuracy.orElse(KllSketch.DEFAULT_K));
                values.forEach(value -> adder.accept(sketch, (Number) value));
                return writer.apply(sketch);
            }

            @Override
            public Object merge(List<?> states) {
                return union(accuracy).merge(states);
            }
        };
    }

    /** Without an accuracy, the union has that of its first sketch. */
    public Summary union(OptionalInt accuracy) {
        return new Combination(states -> {
            S union = maker.apply(accuracy.orElseGet(() -> states.isEmpty()
                    ? KllSketch.DEFAULT_K
                    : read(states.getFirst()).getK()));
            states.forEach(state -> union.merge(read(state)));
            return writer.apply(union);
        });
    }

    public long count(byte[] sketch) {
        return read(sketch).getN();
    }

    public String describe(byte[] sketch) {
        return read(sketch).toString();
    }

    /** The value at a rank from 0 to 1. */
    public Number quantile(byte[] bytes, double fraction) {
        if (!(fraction >= 0 && fraction <= 1)) {
            throw new PintailException(ErrorCode.INVALID_VALUE, "A rank must be from 0 to 1, not " + fraction);
        }
        return quantile.apply(filled(bytes), fraction);
    }

    /** The share of values that are at most this one. */
    public double rank(byte[] bytes, Number value) {
        return rank.applyAsDouble(filled(bytes), value);
    }

    private S filled(byte[] bytes) {
        S sketch = read(bytes);
        if (sketch.isEmpty()) {
            throw new PintailException(ErrorCode.INVALID_VALUE, "An empty KLL sketch has no ranks or quantiles");
        }
        return sketch;
    }

    private S read(Object bytes) {
        return Sketches.read(bytes, "KLL", reader);
    }
}
