package dev.pintail.connectors.format;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;

/** Groups neighbours without changing their order. */
public final class Runs {
    private Runs() {}

    /** Cuts a list wherever an item does not continue the one before it. */
    public static <T> List<List<T>> of(List<T> items, BiPredicate<T, T> continues) {
        List<List<T>> runs = new ArrayList<>();
        for (T item : items) {
            if (runs.isEmpty() || !continues.test(runs.getLast().getLast(), item)) {
                runs.add(new ArrayList<>());
            }
            runs.getLast().add(item);
        }
        return runs;
    }
}
