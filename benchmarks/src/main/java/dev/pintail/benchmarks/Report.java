package dev.pintail.benchmarks;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * What a benchmark found.
 *
 * @param faults the reasons, if any, why its figures do not count
 */
record Report(String markdown, List<String> faults) {
    /** A Markdown table whose first row is its header, and whose columns after the first hold numbers. */
    static String table(List<List<String>> rows) {
        List<String> lines = rows.stream()
                .map(row -> "| " + String.join(" | ", row) + " |\n")
                .collect(Collectors.toCollection(ArrayList::new));
        lines.add(1, "| --- |" + " ---: |".repeat(rows.get(0).size() - 1) + "\n");
        return String.join("", lines);
    }

    static String seconds(Duration time) {
        return String.format(Locale.ROOT, "%.2f s", time.toNanos() / 1e9);
    }
}
