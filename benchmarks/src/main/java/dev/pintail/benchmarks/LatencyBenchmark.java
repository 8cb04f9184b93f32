package dev.pintail.benchmarks;

import dev.pintail.benchmarks.engine.Engine;
import dev.pintail.benchmarks.engine.Measurement;
import dev.pintail.benchmarks.engine.Setup;
import dev.pintail.benchmarks.engine.SmallQueries;
import dev.pintail.e2e.answers.Answer;
import dev.pintail.e2e.answers.Query;
import dev.pintail.e2e.product.Jobs;
import dev.pintail.e2e.product.Pintail;
import dev.pintail.e2e.product.Server;
import dev.pintail.sdk.Session;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "latency", description = "Times a small grouped query from a cold start, and on a warm engine.")
final class LatencyBenchmark extends Benchmark {
    private static final int ROWS = 100_000;
    private static final String COLUMNS = "'shop-' || hash(i) % 10 AS shop, (hash(i * 3 + 1) % 10000)::BIGINT AS cents";
    private static final String SQL =
            "SELECT shop, count(*) AS sales, sum(cents) AS cents FROM t GROUP BY shop ORDER BY shop";
    private static final Duration CACHES_PATIENCE = Duration.ofMinutes(5);

    @Option(names = "--starts", paramLabel = "N", description = "Timed starts of Spark and of each kind of command.")
    private int starts = 3;

    @Option(names = "--warm-up", paramLabel = "N", description = "Untimed queries before those on a warm engine.")
    private int warmUp = 200;

    @Option(names = "--runs", paramLabel = "N", description = "Timed queries on a warm engine.")
    private int runs = 100;

    @Override
    Report run(Setup setup) throws IOException {
        require(
                starts > 0 && runs > 0 && warmUp >= 0,
                "--starts and --runs must be above zero, and --warm-up not below it");
        Path table = setup.scratch().resolve("sales");
        Generator.write(table, 1, "parquet", ROWS, COLUMNS);
        Query query = Query.of(SQL, Map.of("t", table.toString()));
        // Caches are used only in a private folder, which a temporary one is.
        Path caches = Files.createTempDirectory(setup.scratch(), "caches");
        Pintail pintail = setup.pintail().with("PINTAIL_START_CACHE", caches.toString());

        Latencies cold = new Latencies("From a cold start");
        Latencies warm = new Latencies("Warm");
        timeSpark(setup, query, cold, warm);
        timeEmbedded(pintail, caches, query, cold);
        timeServer(pintail, query, warm);
        String description = String.format(
                Locale.ROOT,
                "A grouped query over %,d rows of Parquet, with %d cores and %s for each engine. Warm-up: %d queries.\n",
                ROWS,
                setup.cores(),
                setup.memory(),
                warmUp);
        return new Report(description, List.of()).and(cold.report()).and(warm.report());
    }

    private void timeSpark(Setup setup, Query query, Latencies cold, Latencies warm) throws IOException {
        for (int start = 1; start <= starts; start++) {
            System.err.println("Starting Spark");
            long begun = System.nanoTime();
            try (Engine spark = SmallQueries.startSpark(setup)) {
                Answer answer = spark.measure(query).answer();
                cold.add("Spark", new Measurement(answer, Duration.ofNanos(System.nanoTime() - begun), null, null));
                if (start == starts) {
                    timeWarm("Spark, in process", () -> spark.measure(query), warm);
                }
            }
        }
    }

    private void timeEmbedded(Pintail pintail, Path caches, Query query, Latencies cold) {
        System.err.println("Starting Pintail, and waiting for its caches");
        cold.add("Pintail, the first time ever", SmallQueries.throughCommand(pintail, query));
        Awaitility.await("the start-up caches").atMost(CACHES_PATIENCE).until(() -> areMade(caches));
        for (int start = 0; start < starts; start++) {
            cold.add("Pintail", SmallQueries.throughCommand(pintail, query));
        }
    }

    private void timeServer(Pintail pintail, Query query, Latencies warm) {
        try (Server server = Server.start(pintail);
                Session session = server.connect(Session.builder())) {
            Jobs jobs = server.jobs();
            timeWarm("Pintail, REST", () -> SmallQueries.throughRest(jobs, query), warm);
            query.tables().forEach((name, path) -> session.read().parquet(path).createOrReplaceTempView(name));
            timeWarm("Pintail, SDK", () -> SmallQueries.throughSdk(session, query), warm);
            for (int start = 0; start < starts; start++) {
                warm.add(
                        "Pintail, a new command", SmallQueries.throughCommand(server.command(pintail.folder()), query));
            }
        }
    }

    private void timeWarm(String way, Supplier<Measurement> query, Latencies warm) {
        System.err.println(way + ": warming up");
        Stream.generate(query).limit(warmUp).forEach(untimed -> {});
        Stream.generate(query).limit(runs).forEach(timed -> warm.add(way, timed));
    }

    private static boolean areMade(Path caches) throws IOException {
        try (DirectoryStream<Path> made = Files.newDirectoryStream(caches, "pintail-start-*[0-9]")) {
            return made.iterator().hasNext();
        }
    }
}
