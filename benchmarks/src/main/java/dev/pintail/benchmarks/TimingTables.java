package dev.pintail.benchmarks;

import dev.pintail.benchmarks.engine.Contender;
import dev.pintail.benchmarks.engine.Measurement;
import dev.pintail.protocol.type.DataSize;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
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
            present(medians, Measurement::flightBytes).map(TimingTables::flight).ifPresent(columns::add);
            present(medians, Measurement::coverage).map(TimingTables::coverage).ifPresent(columns::add);
        }
        List<List<String>> rows = IntStream.range(0, columns.get(0).size())
                .mapToObj(row -> columns.stream().map(column -> column.get(row)).toList())
                .toList();
        return Report.table(rows) + "\n" + ratios(timings);
    }

    private static List<String> flight(List<DataSize> sizes) {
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
            double nanoseconds = (double) timings.total(contender).toNanos();
            Stream<String> ratios = timings.contenders().stream()
                    .map(other -> String.format(
                            Locale.ROOT, "%.2f", timings.total(other).toNanos() / nanoseconds));
            rows.add(Stream.concat(Stream.of(contender.title()), ratios).toList());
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
