package dev.pintail.benchmarks;

import dev.pintail.benchmarks.engine.Contender;
import dev.pintail.benchmarks.engine.Measurement;
import dev.pintail.protocol.task.Metrics;
import dev.pintail.protocol.type.DataSize;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lays timings out as Markdown: a row for each query, then the totals and their ratios. */
final class TimingTables {
    private TimingTables() {}

    static String of(Timings timings) {
        List<List<String>> columns = new ArrayList<>();
        columns.add(column("Query", timings.queries().stream(), "Total"));
        for (Contender contender : timings.contenders()) {
            List<Measurement> medians = timings.medians(contender).toList();
            columns.add(column(
                    contender.title(),
                    medians.stream().map(median -> Report.seconds(median.time())),
                    Report.seconds(timings.total(contender))));
            present(medians, Measurement::metrics).map(TimingTables::flight).ifPresent(columns::add);
            present(medians, Measurement::coverage).map(TimingTables::coverage).ifPresent(columns::add);
        }
        List<List<String>> rows = IntStream.range(0, columns.get(0).size())
                .mapToObj(row -> columns.stream().map(column -> column.get(row)).toList())
                .toList();
        return Report.table(rows) + "\n" + ratios(timings) + "\n" + usages(timings);
    }

    /** A row for each query, with how many times as fast as the first contender the others are. */
    static String besideTheFirst(Timings timings) {
        Contender first = timings.contenders().get(0);
        List<Contender> others =
                timings.contenders().subList(1, timings.contenders().size());
        List<List<String>> rows = new ArrayList<>();
        List<String> header = new ArrayList<>(List.of("Workload", first.title()));
        others.forEach(other -> header.addAll(List.of(other.title(), "Times as fast")));
        rows.add(header);
        for (String query : timings.queries()) {
            Duration base = timings.median(first, query).time();
            List<String> row = new ArrayList<>(List.of(query, Report.seconds(base)));
            for (Contender other : others) {
                Duration time = timings.median(other, query).time();
                row.addAll(List.of(Report.seconds(time), Report.ratio(base, time)));
            }
            rows.add(row);
        }
        return Report.table(rows);
    }

    private static List<String> flight(List<Metrics> jobs) {
        List<DataSize> sizes = jobs.stream().map(Metrics::flightBytes).toList();
        DataSize total = sizes.stream().reduce(DataSize.ZERO, DataSize::plus);
        return column("Over Flight", sizes.stream().map(DataSize::toString), total.toString());
    }

    private static List<String> coverage(List<Measurement.Coverage> plans) {
        return column(
                "Native operators",
                plans.stream().map(plan -> plan.nativeOperators() + " of " + plan.operators()),
                plans.stream().mapToInt(Measurement.Coverage::nativeOperators).sum() + " of "
                        + plans.stream()
                                .mapToInt(Measurement.Coverage::operators)
                                .sum());
    }

    private static String ratios(Timings timings) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(Stream.concat(
                        Stream.of("Times as fast as"),
                        timings.contenders().stream().map(Contender::title))
                .toList());
        for (Contender contender : timings.contenders()) {
            Stream<String> ratios = timings.contenders().stream()
                    .map(other -> Report.ratio(timings.total(other), timings.total(contender)));
            rows.add(Stream.concat(Stream.of(contender.title()), ratios).toList());
        }
        return Report.table(rows);
    }

    private static String usages(Timings timings) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("Engine", "CPU time", "Peak summed PSS"));
        for (Contender contender : timings.contenders()) {
            Timings.Usage usage = timings.usage(contender);
            rows.add(List.of(
                    contender.title(),
                    Report.seconds(usage.cpuTime()),
                    usage.peakMemory().toString()));
        }
        return Report.table(rows);
    }

    /** A figure of each measurement, if all have it. */
    private static <T> Optional<List<T>> present(
            List<Measurement> measurements, Function<Measurement, @Nullable T> figure) {
        List<T> figures = measurements.stream()
                .flatMap(measurement -> Stream.ofNullable(figure.apply(measurement)))
                .toList();
        return figures.size() == measurements.size() ? Optional.of(figures) : Optional.empty();
    }

    private static List<String> column(String header, Stream<String> cells, String total) {
        return Stream.of(Stream.of(header), cells, Stream.of("**" + total + "**"))
                .flatMap(part -> part)
                .toList();
    }
}
