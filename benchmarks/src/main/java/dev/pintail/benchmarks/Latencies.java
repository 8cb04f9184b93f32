package dev.pintail.benchmarks;

import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import dev.pintail.benchmarks.engine.Measurement;
import dev.pintail.e2e.answers.Answer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The times of one query, asked in several ways. The first way gives the expected rows, and the time to compare with. */
final class Latencies {
    private final String title;
    private final ListMultimap<String, Measurement> byWay = LinkedListMultimap.create();

    Latencies(String title) {
        this.title = title;
    }

    void add(String way, Measurement measurement) {
        byWay.put(way, measurement);
    }

    Report report() {
        String reference = byWay.keySet().iterator().next();
        List<List<@Nullable String>> expected = rows(byWay.get(reference).get(0));
        List<List<String>> table = new ArrayList<>();
        table.add(List.of(title, "Runs", "Median", "Least", "Most", "Times as fast"));
        List<String> faults = new ArrayList<>();
        for (String way : byWay.keySet()) {
            List<Duration> times = times(way);
            table.add(List.of(
                    way,
                    Integer.toString(times.size()),
                    milliseconds(median(way)),
                    milliseconds(times.get(0)),
                    milliseconds(times.get(times.size() - 1)),
                    Report.ratio(median(reference), median(way))));
            byWay.get(way).stream()
                    .filter(run -> expected.isEmpty() || !rows(run).equals(expected))
                    .findFirst()
                    .ifPresent(run ->
                            faults.add(way + " answered " + run.answer() + ", and " + reference + " " + expected));
        }
        return new Report(Report.table(table), faults);
    }

    private List<Duration> times(String way) {
        return byWay.get(way).stream().map(Measurement::time).sorted().toList();
    }

    /** Of two middle times, the slower. */
    private Duration median(String way) {
        return times(way).get(byWay.get(way).size() / 2);
    }

    private static List<List<@Nullable String>> rows(Measurement run) {
        return run.answer() instanceof Answer.Rows table ? table.rows() : List.of();
    }

    private static String milliseconds(Duration time) {
        return String.format(Locale.ROOT, "%,.1f ms", time.toNanos() / 1e6);
    }
}
