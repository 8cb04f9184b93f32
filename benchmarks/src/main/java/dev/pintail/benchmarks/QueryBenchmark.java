package dev.pintail.benchmarks;

import dev.pintail.benchmarks.engine.Contender;
import dev.pintail.benchmarks.engine.Engine;
import dev.pintail.benchmarks.engine.Measurement;
import dev.pintail.benchmarks.engine.Setup;
import dev.pintail.e2e.answers.Answer;
import dev.pintail.e2e.answers.Query;
import dev.pintail.e2e.answers.Recording;
import dev.pintail.e2e.workload.QuerySet;
import dev.pintail.protocol.json.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes each engine in turn through the same warm-up and the same timed passes. Spark's answers are kept beside the data,
 * so that a later run without Spark is still held to them.
 *
 * @param warmUp the same queries on other data, or null to start cold
 */
record QueryBenchmark(Setup setup, QuerySet timed, @Nullable QuerySet warmUp, List<String> queries, int runs) {
    Timings run(Set<Contender> contenders) throws IOException {
        Timings timings = new Timings(contenders.stream().sorted().toList(), queries);
        for (Contender contender : timings.contenders()) {
            try (Engine engine = contender.start(setup)) {
                if (warmUp != null) {
                    System.err.println(contender.title() + ": warming up");
                    warm(engine, warmUp);
                }
                for (int pass = 0; pass < runs; pass++) {
                    for (String query : queries) {
                        timings.add(contender, query, measure(contender, engine, query));
                    }
                }
            }
        }
        return timings;
    }

    /** Spark's answer, if it has run the query on this data. */
    Optional<Answer> sparksAnswer(String query) {
        try {
            return Files.exists(kept(query))
                    ? Optional.of(Json.read(Files.readString(kept(query)), Answer.class))
                    : Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Writes Spark's answers, for the tests. */
    void record(Path file) throws IOException {
        Recording.write(
                file,
                queries.stream()
                        .flatMap(query -> sparksAnswer(query).stream().map(answer -> timed.recording(query, answer)))
                        .toList());
    }

    private Measurement measure(Contender contender, Engine engine, String query) throws IOException {
        Measurement measurement = engine.measure(timed.query(query));
        System.err.println(contender.title() + ": " + query + " " + Report.seconds(measurement.time()));
        if (contender == Contender.SPARK && measurement.answer() instanceof Answer.Rows) {
            Files.createDirectories(kept(query).getParent());
            Files.writeString(kept(query), Json.write(measurement.answer()));
        }
        return measurement;
    }

    private Path kept(String query) {
        return Path.of(timed.location() + "-answers", query + ".json");
    }

    /** Leaves the engine's code compiled, the tables' footers read, and their files in the page cache. */
    private void warm(Engine engine, QuerySet smaller) throws IOException {
        queries.forEach(query -> engine.measure(smaller.query(query)));
        timed.tables()
                .keySet()
                .forEach(table -> engine.measure(Query.of("SELECT count(*) FROM " + table, timed.tables())));
        try (Stream<Path> paths = Files.walk(Path.of(timed.location()))) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                Files.copy(file, OutputStream.nullOutputStream());
            }
        }
    }
}
