package dev.pintail.functions.summary;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Ben-Haim and Tom-Tov's histogram: past so many bins, the two nearest become one. The state is each bin's centre and height. */
public record Histogram(int bins) implements Summary {
    /** Spark settles ties between gaps by draws from this seed. */
    private static final long SEED = 31_183;

    @Override
    public @Nullable Object gather(List<?> values) {
        TreeMap<Double, Double> heights = new TreeMap<>();
        Random ties = new Random(SEED);
        for (Object value : values) {
            heights.merge((Double) value, 1.0, Double::sum);
            trim(heights, ties);
        }
        return heights.isEmpty() ? null : state(heights);
    }

    @Override
    public Object merge(List<?> states) {
        TreeMap<Double, Double> heights = new TreeMap<>();
        Random ties = new Random(SEED);
        for (Object state : states) {
            for (Object bin : (List<?>) state) {
                heights.merge((Double) ((List<?>) bin).getFirst(), (Double) ((List<?>) bin).getLast(), Double::sum);
            }
            trim(heights, ties);
        }
        return state(heights);
    }

    private void trim(TreeMap<Double, Double> heights, Random ties) {
        while (heights.size() > bins) {
            List<Double> centres = List.copyOf(heights.keySet());
            int nearest = 0;
            int tied = 1;
            for (int i = 1; i < centres.size() - 1; i++) {
                double gap = centres.get(i + 1) - centres.get(i);
                double least = centres.get(nearest + 1) - centres.get(nearest);
                tied = gap < least ? 1 : gap == least ? tied + 1 : tied;
                if (gap < least || (gap == least && ties.nextDouble() <= 1.0 / tied)) {
                    nearest = i;
                }
            }
            double left = Objects.requireNonNull(heights.remove(centres.get(nearest)));
            double right = Objects.requireNonNull(heights.remove(centres.get(nearest + 1)));
            double both = left + right;
            heights.merge(
                    centres.get(nearest) * (left / both) + centres.get(nearest + 1) / both * right, both, Double::sum);
        }
    }

    private static Object state(Map<Double, Double> heights) {
        return heights.entrySet().stream()
                .map(bin -> List.of(bin.getKey(), bin.getValue()))
                .toList();
    }
}
