package dev.pintail.functions.summary;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.stream.Stream;
import org.apache.datasketches.common.ArrayOfStringsSerDe;
import org.apache.datasketches.frequencies.ErrorType;
import org.apache.datasketches.frequencies.FrequentItemsSketch;

/** Finds the commonest of many texts, counting at least so many at a time. The result is each text and its count. */
public record TopItems(int wanted, int tracked) implements Summary {
    private static final double LOAD_FACTOR = 0.75;

    @Override
    public Object gather(List<?> values) {
        FrequentItemsSketch<String> sketch = sketch();
        values.forEach(value -> sketch.update((String) value));
        return sketch.toByteArray(new ArrayOfStringsSerDe());
    }

    @Override
    public Object merge(List<?> states) {
        FrequentItemsSketch<String> sketch = sketch();
        states.forEach(state -> sketch.merge(read(state)));
        return sketch.toByteArray(new ArrayOfStringsSerDe());
    }

    @Override
    public Object finish(Object state) {
        return Stream.of(read(state).getFrequentItems(ErrorType.NO_FALSE_POSITIVES))
                .limit(wanted)
                .map(row -> List.of(row.getItem(), row.getEstimate()))
                .toList();
    }

    @Override
    public Object empty() {
        return List.of();
    }

    private FrequentItemsSketch<String> sketch() {
        return new FrequentItemsSketch<>(Integer.highestOneBit((int) Math.ceil(tracked / LOAD_FACTOR) - 1) * 2);
    }

    private static FrequentItemsSketch<String> read(Object state) {
        return FrequentItemsSketch.getInstance(MemorySegment.ofArray((byte[]) state), new ArrayOfStringsSerDe());
    }
}
