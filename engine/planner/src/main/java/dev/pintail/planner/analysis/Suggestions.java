package dev.pintail.planner.analysis;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Words the error for a name that does not resolve. */
final class Suggestions {
    private static final int COUNT = 3;

    /** Comparing two names takes the product of their lengths. */
    private static final int LONGEST_COMPARED = 200;

    private Suggestions() {}

    static PintailException unknown(ErrorCode code, String kind, String name, Collection<String> known) {
        String wanted = comparable(name);
        List<String> nearest = known.stream()
                .distinct()
                .map(candidate -> Map.entry(
                        candidate, LevenshteinDistance.getDefaultInstance().apply(wanted, comparable(candidate))))
                .sorted(Map.Entry.<String, Integer>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .map(Map.Entry::getKey)
                .limit(COUNT)
                .toList();
        String hint = nearest.isEmpty() ? "" : ". The nearest names are: " + String.join(", ", nearest);
        return new PintailException(code, "There is no " + kind + " " + name + hint);
    }

    private static String comparable(String name) {
        return name.substring(0, Math.min(name.length(), LONGEST_COMPARED)).toLowerCase(Locale.ROOT);
    }
}
