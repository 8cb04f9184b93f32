package dev.pintail.benchmarks;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.pintail.benchmarks.engine.Contender;
import dev.pintail.benchmarks.engine.Engine;
import dev.pintail.benchmarks.engine.Measurement;
import dev.pintail.benchmarks.engine.Meter;
import dev.pintail.benchmarks.engine.Setup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "pipelines", description = "Times conversions, a large sort, small files and a skewed join.")
final class PipelineBenchmark extends Benchmark {
    /** The size of the warm-up's inputs, beside those that are timed. */
    private static final double WARM_UP = 0.1;

    @Option(names = "--workloads", split = ",", paramLabel = "NAME", description = "Any of ${COMPLETION-CANDIDATES}.")
    private Set<Pipeline> pipelines = EnumSet.allOf(Pipeline.class);

    @Option(names = "--fraction", paramLabel = "N", description = "The share of the full inputs to use.")
    private double fraction = 1;

    @Option(names = "--engines", split = ",", paramLabel = "NAME", description = "The engines to time.")
    private Set<Contender> contenders = EnumSet.of(Contender.SPARK, Contender.PINTAIL_2);

    @Override
    Report run(Setup setup) throws IOException {
        require(fraction > 0, "--fraction must be above zero");
        require(!contenders.contains(Contender.DUCKDB), "DuckDB does not take these statements");
        List<Pipeline> chosen = pipelines.stream().sorted().toList();
        Timings timings = new Timings(
                contenders.stream().sorted().toList(),
                chosen.stream().map(Pipeline::title).toList());
        for (Pipeline pipeline : chosen) {
            Path small = input(pipeline, fraction * WARM_UP);
            Path timed = input(pipeline, fraction);
            for (Contender contender : timings.contenders()) {
                try (Engine engine = contender.start(pipeline.setup(setup))) {
                    measure(contender, engine, pipeline, small, setup.scratch());
                    timings.add(
                            contender, pipeline.title(), measure(contender, engine, pipeline, timed, setup.scratch()));
                }
            }
        }
        return new Report(
                TimingTables.besideTheFirst(timings),
                Agreement.faults(timings, (name, answer) -> answer, name -> Optional.empty()));
    }

    private Path input(Pipeline pipeline, double share) throws IOException {
        long rows = Math.max(1, Math.round(pipeline.rows() * share));
        return Folders.generate(
                data().resolve(pipeline.name().toLowerCase(Locale.ROOT) + "-" + rows),
                folder -> pipeline.generate(rows, folder));
    }

    private static Measurement measure(Contender contender, Engine engine, Pipeline pipeline, Path input, Path scratch)
            throws IOException {
        Folders.readIntoPageCache(input);
        Path output = Files.createTempDirectory(scratch, "output");
        try (Meter meter = new Meter(engine::processes)) {
            Measurement measurement = engine.measure(pipeline.statement(input, output));
            System.err.printf(
                    "%s: %s %s, %s of CPU%n",
                    contender.title(),
                    input.getFileName(),
                    Report.seconds(measurement.time()),
                    Report.seconds(meter.cpuTime()));
            return measurement.with(pipeline.answer(measurement.answer(), output));
        } finally {
            MoreFiles.deleteRecursively(output, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }
}
