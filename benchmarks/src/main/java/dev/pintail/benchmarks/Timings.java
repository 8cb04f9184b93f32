package dev.pintail.benchmarks;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.pintail.benchmarks.engine.Contender;
import dev.pintail.benchmarks.engine.Measurement;
import dev.pintail.protocol.type.DataSize;
import java.time.Duration;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** The measurements of a run: one for each contender, query and pass. */
final class Timings {
    private final List<Contender> contenders;
    private final List<String> queries;
    private final Map<Contender, Usage> usages = new EnumMap<>(Contender.class);
    private final ListMultimap<Cell, Measurement> measurements = ArrayListMultimap.create();

    Timings(List<Contender> contenders, List<String> queries) {
        this.contenders = contenders;
        this.queries = queries;
    }

    List<Contender> contenders() {
        return contenders;
    }

    List<String> queries() {
        return queries;
    }

    void add(Contender contender, String query, Measurement measurement) {
        measurements.put(new Cell(contender, query), measurement);
    }

    void add(Contender contender, Usage usage) {
        usages.put(contender, usage);
    }

    Usage usage(Contender contender) {
        return Objects.requireNonNull(usages.get(contender));
    }

    List<Measurement> passes(Contender contender, String query) {
        return measurements.get(new Cell(contender, query));
    }

    /** The pass with the middle time or, of two, the slower. */
    Measurement median(Contender contender, String query) {
        List<Measurement> byTime = passes(contender, query).stream()
                .sorted(Comparator.comparing(Measurement::time))
                .toList();
        return byTime.get(byTime.size() / 2);
    }

    /** The median of each query, in order. */
    Stream<Measurement> medians(Contender contender) {
        return queries.stream().map(query -> median(contender, query));
    }

    Duration total(Contender contender) {
        return medians(contender).map(Measurement::time).reduce(Duration.ZERO, Duration::plus);
    }

    /** What all of an engine's processes took for a pass. */
    record Usage(Duration cpuTime, DataSize peakMemory) {}

    private record Cell(Contender contender, String query) {}
}
