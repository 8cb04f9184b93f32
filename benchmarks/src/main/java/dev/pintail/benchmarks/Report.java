package dev.pintail.benchmarks;

import com.sun.management.OperatingSystemMXBean;
import dev.pintail.protocol.type.DataSize;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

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

    /** This report, followed by another. */
    Report and(Report next) {
        return new Report(
                markdown + "\n" + next.markdown(),
                Stream.concat(faults.stream(), next.faults().stream()).toList());
    }

    static String hardware() {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        return "Hardware: %d %s cores, %s of memory; %s %s; Java %s."
                .formatted(
                        system.getAvailableProcessors(),
                        system.getArch(),
                        new DataSize(system.getTotalMemorySize()),
                        system.getName(),
                        system.getVersion(),
                        Runtime.version());
    }

    static String ratio(Duration time, Duration other) {
        return String.format(Locale.ROOT, "%.2f", (double) time.toNanos() / other.toNanos());
    }

    static String seconds(Duration time) {
        return String.format(Locale.ROOT, "%.2f s", time.toNanos() / 1e9);
    }
}
