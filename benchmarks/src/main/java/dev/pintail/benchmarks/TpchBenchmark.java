package dev.pintail.benchmarks;

import dev.pintail.benchmarks.engine.Contender;
import dev.pintail.benchmarks.engine.Engine;
import dev.pintail.benchmarks.engine.Measurement;
import dev.pintail.benchmarks.engine.Setup;
import dev.pintail.e2e.answers.Answer;
import dev.pintail.e2e.answers.Query;
import dev.pintail.e2e.answers.Recording;
import dev.pintail.e2e.workload.Tpch;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Takes each engine in turn through the same warm-up and the same timed passes. */
final class TpchBenchmark {
    /** Enough to have the JIT compiler and every lazy start-up out of the way, at a tenth of the usual run's cost. */
    private static final BigDecimal LARGEST_WARM_UP = BigDecimal.ONE;

    private final Setup setup;
    private final BigDecimal scale;
    private final List<Integer> queries;
    private final int runs;
    private final Tpch warmUp;
    private final Tpch timed;

    /** Generates the data, unless the folder has it already. */
    TpchBenchmark(Setup setup, BigDecimal scale, Path data, List<Integer> queries, int runs) {
        this.setup = setup;
        this.scale = scale;
        this.queries = queries.stream().distinct().toList();
        this.runs = runs;
        System.err.println("Preparing the data in " + data);
        this.warmUp = Tpch.generate(setup.pintail(), scale.min(LARGEST_WARM_UP), data);
        this.timed = Tpch.generate(setup.pintail(), scale, data);
    }

    String describe() {
        return "TPC-H at scale %s, with %d cores and %s for each engine. Timed passes: %d, after one at scale %s."
                .formatted(scale, setup.cores(), setup.memory(), runs, scale.min(LARGEST_WARM_UP));
    }

    Timings run(Set<Contender> contenders) throws IOException {
        Timings timings = new Timings(contenders.stream().sorted().toList(), queries);
        for (Contender contender : timings.contenders()) {
            try (Engine engine = contender.start(setup)) {
                System.err.println(contender.title() + ": warming up");
                warm(engine);
                for (int pass = 0; pass < runs; pass++) {
                    for (int query : queries) {
                        Measurement measurement = engine.measure(timed.query(query));
                        timings.add(contender, query, measurement);
                        System.err.println(
                                contender.title() + ": " + Tpch.name(query) + " " + Report.seconds(measurement.time()));
                    }
                }
            }
        }
        return timings;
    }

    /** Writes Spark's answers, for the tests. */
    void record(Timings timings, Path file) throws IOException {
        List<Recording> recordings = new ArrayList<>();
        for (int query : queries) {
            Answer answer = timings.median(Contender.SPARK, query).answer();
            recordings.add(Recording.of(Tpch.name(query), timed.query(query), answer));
        }
        Recording.write(file, recordings);
    }

    /** Leaves the engine's code compiled, the tables' footers read, and their files in the page cache. */
    private void warm(Engine engine) throws IOException {
        queries.forEach(query -> engine.measure(warmUp.query(query)));
        Tpch.TABLES.forEach(table -> engine.measure(Query.of("SELECT count(*) FROM " + table, timed.tables())));
        try (Stream<Path> paths = Files.walk(Path.of(timed.location()))) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                Files.copy(file, OutputStream.nullOutputStream());
            }
        }
    }
}
