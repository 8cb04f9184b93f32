package dev.pintail.functions.summary;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Adds vectors of floats. The state is their count and their sum. A vector that holds a null is passed over. */
public enum VectorSum implements Summary {
    SUM,
    AVERAGE;

    public static void checkLengths(List<?> first, List<?> second) {
        if (first.size() != second.size()) {
            throw new PintailException(
                    ErrorCode.INVALID_VALUE, "The vectors differ in length: " + first.size() + " and " + second.size());
        }
    }

    @Override
    public @Nullable Object gather(List<?> values) {
        List<?> states = values.stream()
                .filter(vector -> !((List<?>) vector).contains(null))
                .map(vector -> List.of(1L, vector))
                .toList();
        return states.isEmpty() ? null : merge(states);
    }

    @Override
    public Object merge(List<?> states) {
        List<?> first = sum(states.getFirst());
        float[] total = new float[first.size()];
        for (Object state : states) {
            List<?> sum = sum(state);
            checkLengths(first, sum);
            for (int i = 0; i < total.length; i++) {
                total[i] += (float) sum.get(i);
            }
        }
        return List.of(
                states.stream().mapToLong(VectorSum::count).sum(),
                IntStream.range(0, total.length).mapToObj(i -> total[i]).toList());
    }

    @Override
    public Object finish(Object state) {
        return this == SUM
                ? sum(state)
                : sum(state).stream().map(total -> (float) total / count(state)).toList();
    }

    private static long count(Object state) {
        return (long) ((List<?>) state).getFirst();
    }

    private static List<?> sum(Object state) {
        return (List<?>) ((List<?>) state).getLast();
    }
}
