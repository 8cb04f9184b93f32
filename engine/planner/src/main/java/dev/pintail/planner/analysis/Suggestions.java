package dev.pintail.planner.analysis;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Words the error for a name that does not resolve. */
final class Suggestions {
    private static final int COUNT = 3;

    private Suggestions() {}

    static PintailException unknown(ErrorCode code, String kind, String name, Collection<String> known) {
        String wanted = name.toLowerCase(Locale.ROOT);
        List<String> nearest = known.stream()
                .distinct()
                .sorted(Comparator.comparing((String candidate) -> LevenshteinDistance.getDefaultInstance()
                                .apply(wanted, candidate.toLowerCase(Locale.ROOT)))
                        .thenComparing(Comparator.naturalOrder()))
                .limit(COUNT)
                .toList();
        String hint = nearest.isEmpty() ? "" : ". The nearest names are: " + String.join(", ", nearest);
        return new PintailException(code, "There is no " + kind + " " + name + hint);
    }
}
