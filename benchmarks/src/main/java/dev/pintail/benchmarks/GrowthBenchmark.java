package dev.pintail.benchmarks;

import dev.pintail.benchmarks.engine.Contender;
import dev.pintail.benchmarks.engine.Engine;
import dev.pintail.benchmarks.engine.PintailEngine;
import dev.pintail.benchmarks.engine.Setup;
import dev.pintail.e2e.product.Jobs;
import dev.pintail.e2e.workload.QuerySet;
import dev.pintail.protocol.task.Metrics;
import dev.pintail.protocol.type.DataSize;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "growth",
        description = "Shows what TPC-H costs with ten times the data, and with four times the executors.")
final class GrowthBenchmark extends Benchmark {
    private static final int FEW = 2;
    private static final int MANY = 8;

    @Option(names = "--scale", paramLabel = "N", description = "The larger scale factor.")
    private BigDecimal scale = BigDecimal.TEN;

    @Override
    Report run(Setup setup) throws IOException {
        QuerySet small = Suite.TPCH.generate(setup.pintail(), scale.movePointLeft(1), data());
        QuerySet large = Suite.TPCH.generate(setup.pintail(), scale, data());
        List<List<String>> rows = new ArrayList<>();
        List<String> faults = new ArrayList<>();
        rows.add(List.of("Data", "Executors", "Time", "CPU time", "Shuffled"));
        for (Point point : List.of(new Point(small, FEW), new Point(large, FEW), new Point(large, MANY))) {
            Timings timings = new Timings(List.of(Contender.PINTAIL), Suite.TPCH.queries());
            // An executor takes a whole core, so these share the machine's.
            Setup shared = setup.withCores(Math.max(setup.cores(), point.executors()));
            try (Engine engine = new PintailEngine(shared.pintail(), Jobs.executors(point.executors()))) {
                new Passes(point.set(), small, timings.queries(), 1).run(Contender.PINTAIL, engine, timings);
            }
            faults.addAll(Agreement.faults(timings, point.set()::comparable, new SparksAnswers(point.set())::to));
            rows.add(List.of(
                    Folders.size(Path.of(point.set().location())).toString(),
                    Integer.toString(point.executors()),
                    Report.seconds(timings.total(Contender.PINTAIL)),
                    Report.seconds(timings.usage(Contender.PINTAIL).cpuTime()),
                    timings.medians(Contender.PINTAIL)
                            .flatMap(pass -> Stream.ofNullable(pass.metrics()))
                            .map(Metrics::shuffleBytes)
                            .reduce(DataSize.ZERO, DataSize::plus)
                            .toString()));
        }
        return new Report(Report.table(rows), faults);
    }

    private record Point(QuerySet set, int executors) {}
}
