package dev.pintail.functions.summary;

import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.datasketches.tuple.SummaryDeserializer;
import org.apache.datasketches.tuple.SummaryFactory;
import org.apache.datasketches.tuple.SummarySetOperations;
import org.apache.datasketches.tuple.TupleAnotB;
import org.apache.datasketches.tuple.TupleIntersection;
import org.apache.datasketches.tuple.TupleSketch;
import org.apache.datasketches.tuple.TupleSketchIterator;
import org.apache.datasketches.tuple.TupleUnion;
import org.apache.datasketches.tuple.UpdatableSummary;
import org.apache.datasketches.tuple.UpdatableTupleSketch;
import org.apache.datasketches.tuple.UpdatableTupleSketchBuilder;
import org.apache.datasketches.tuple.adouble.DoubleSummary;
import org.apache.datasketches.tuple.adouble.DoubleSummaryDeserializer;
import org.apache.datasketches.tuple.adouble.DoubleSummaryFactory;
import org.apache.datasketches.tuple.adouble.DoubleSummarySetOperations;
import org.apache.datasketches.tuple.aninteger.IntegerSummary;
import org.apache.datasketches.tuple.aninteger.IntegerSummaryDeserializer;
import org.apache.datasketches.tuple.aninteger.IntegerSummaryFactory;
import org.apache.datasketches.tuple.aninteger.IntegerSummarySetOperations;

/**
 * Tuple sketches, which are theta sketches with a number for each key.
 *
 * @param <N> the type of the numbers
 * @param <S> what holds one in the library
 */
public final class Tuples<N extends Number, S extends UpdatableSummary<N>> {
    private final SummaryFactory<S> factory;
    private final SummarySetOperations<S> operations;
    private final SummaryDeserializer<S> reader;
    private final Function<Number, N> narrowing;
    private final Function<Stream<S>, Number> total;

    /** How the numbers of one key are combined. */
    public enum Mode {
        SUM,
        MIN,
        MAX,
        ALWAYSONE
    }

    private Tuples(
            SummaryFactory<S> factory,
            SummarySetOperations<S> operations,
            SummaryDeserializer<S> reader,
            Function<Number, N> narrowing,
            Function<Stream<S>, Number> total) {
        this.factory = factory;
        this.operations = operations;
        this.reader = reader;
        this.narrowing = narrowing;
        this.total = total;
    }

    public static Tuples<?, ?> ofDoubles(Mode mode) {
        DoubleSummary.Mode own = named(DoubleSummary.Mode.values(), mode);
        return new Tuples<>(
                new DoubleSummaryFactory(own),
                new DoubleSummarySetOperations(own, own),
                new DoubleSummaryDeserializer(),
                Number::doubleValue,
                summaries -> {
                    DoubleStream numbers = summaries.mapToDouble(DoubleSummary::getValue);
                    return switch (mode) {
                        case SUM -> numbers.reduce(0, Double::sum);
                        case MIN -> numbers.min().orElse(0);
                        case MAX -> numbers.max().orElse(0);
                        case ALWAYSONE -> (double) numbers.count();
                    };
                });
    }

    public static Tuples<?, ?> ofIntegers(Mode mode) {
        IntegerSummary.Mode own = named(IntegerSummary.Mode.values(), mode);
        return new Tuples<>(
                new IntegerSummaryFactory(own),
                new IntegerSummarySetOperations(own, own),
                new IntegerSummaryDeserializer(),
                Number::intValue,
                summaries -> {
                    LongStream numbers = summaries.mapToLong(IntegerSummary::getValue);
                    return switch (mode) {
                        case SUM -> numbers.sum();
                        case MIN -> numbers.min().orElse(0);
                        case MAX -> numbers.max().orElse(0);
                        case ALWAYSONE -> numbers.count();
                    };
                });
    }

    /** Sketches pairs of a key and a number in 2 to the power of this many entries. */
    public Summary ofPairs(int size) {
        return new Summary() {
            @Override
            public Object gather(List<?> values) {
                UpdatableTupleSketch<N, S> sketch = new UpdatableTupleSketchBuilder<>(factory)
                        .setNominalEntries(1 << size)
                        .build();
                for (Object value : values) {
                    List<?> pair = (List<?>) value;
                    if (pair.getLast() instanceof Number number && pair.getFirst() != null) {
                        sketch.update(Sketches.key(pair.getFirst()), narrowing.apply(number));
                    }
                }
                return sketch.compact().toByteArray();
            }

            @Override
            public Object merge(List<?> states) {
                return union(size).merge(states);
            }
        };
    }

    public Summary union(int size) {
        return new Combination(sketches -> {
            TupleUnion<S> union = new TupleUnion<>(1 << size, operations);
            sketches.forEach(sketch -> union.union(read(sketch)));
            return union.getResult().toByteArray();
        });
    }

    public Summary intersection() {
        return new Combination(sketches -> {
            TupleIntersection<S> common = new TupleIntersection<>(operations);
            sketches.forEach(sketch -> common.intersect(read(sketch)));
            return (common.hasResult() ? common.getResult() : TupleSketch.createEmptySketch()).toByteArray();
        });
    }

    public byte[] difference(byte[] first, byte[] second) {
        return TupleAnotB.aNotB(read(first), read(second)).toByteArray();
    }

    public byte[] unionWithTheta(byte[] tuples, byte[] theta, int size) {
        return new TupleUnion<>(1 << size, operations)
                .union(read(tuples), Theta.read(theta), factory.newSummary())
                .toByteArray();
    }

    public byte[] intersectionWithTheta(byte[] tuples, byte[] theta) {
        return new TupleIntersection<>(operations)
                .intersect(read(tuples), Theta.read(theta), factory.newSummary())
                .toByteArray();
    }

    public byte[] differenceWithTheta(byte[] tuples, byte[] theta) {
        return TupleAnotB.aNotB(read(tuples), Theta.read(theta)).toByteArray();
    }

    public double estimate(byte[] sketch) {
        return read(sketch).getEstimate();
    }

    /** The share of all keys that the sketch has kept. */
    public double theta(byte[] sketch) {
        return read(sketch).getTheta();
    }

    /** The numbers of the keys that the sketch has kept, combined. */
    public Number total(byte[] sketch) {
        return total.apply(Stream.iterate(read(sketch).iterator(), TupleSketchIterator::next, UnaryOperator.identity())
                .map(TupleSketchIterator::getSummary));
    }

    private TupleSketch<S> read(Object bytes) {
        return Sketches.read(bytes, "tuple", memory -> {
            TupleSketch<S> sketch = TupleSketch.heapifySketch(memory, reader);
            // The bytes do not say which type their numbers have, but the wrong one gives another length.
            if (sketch.toByteArray().length != memory.byteSize()) {
                throw new IllegalArgumentException("The sketch has numbers of another type");
            }
            return sketch;
        });
    }

    private static <M extends Enum<M>> M named(M[] modes, Mode mode) {
        return Stream.of(modes)
                .filter(own -> own.name().equalsIgnoreCase(mode.name()))
                .findFirst()
                .orElseThrow();
    }
}
