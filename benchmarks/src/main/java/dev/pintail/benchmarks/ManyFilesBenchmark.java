package dev.pintail.benchmarks;

import dev.pintail.benchmarks.engine.Meter;
import dev.pintail.benchmarks.engine.Setup;
import dev.pintail.e2e.answers.Answer;
import dev.pintail.e2e.answers.Query;
import dev.pintail.e2e.product.Server;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.job.JobStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "many-files", description = "Times planning, and then running, a query over very many Parquet files.")
final class ManyFilesBenchmark extends Benchmark {
    private static final int ROWS = 1_000;

    /** File systems limit the links to one file. */
    private static final int LINKS = 10_000;

    private static final String QUERY = "SELECT count(*), sum(n) FROM many";

    @Option(names = "--files", paramLabel = "N", description = "The files in the table. Most are hard links.")
    private int files = 100_000;

    @Override
    Report run(Setup setup) throws IOException {
        require(files > 0, "--files must be above zero");
        Map<String, String> tables = Map.of("many", link(setup.scratch()).toString());
        try (Server server = Server.start(setup.pintail())) {
            server.jobs()
                    .execute(Query.of(
                            "EXPLAIN " + QUERY,
                            Map.of("many", setup.scratch().resolve("originals").toString())));
            List<List<String>> rows =
                    new ArrayList<>(List.of(List.of(files + " files", "Time", "CPU time", "Peak summed PSS")));
            measure("Listing and planning", server, Query.of("EXPLAIN " + QUERY, tables), rows);
            Answer answer = server.jobs().answer(measure("The whole query", server, Query.of(QUERY, tables), rows));
            List<String> expected =
                    List.of(Long.toString((long) files * ROWS), Long.toString((long) files * ROWS * (ROWS - 1) / 2));
            boolean right = answer instanceof Answer.Rows table && table.rows().equals(List.of(expected));
            return new Report(
                    Report.table(rows), right ? List.of() : List.of("Expected " + expected + ", but got " + answer));
        }
    }

    private Path link(Path scratch) throws IOException {
        int originals = (files - 1) / LINKS + 1;
        Generator.write(
                scratch.resolve("originals"), originals, "parquet", (long) originals * ROWS, "i % " + ROWS + " AS n");
        Path table = Files.createDirectory(scratch.resolve("many"));
        for (int file = 0; file < files; file++) {
            Files.createLink(
                    table.resolve(file + ".parquet"), scratch.resolve("originals/" + file / LINKS + ".parquet"));
        }
        return table;
    }

    private static JobStatus measure(String title, Server server, Query query, List<List<String>> rows) {
        ProcessHandle service = server.invocation().process();
        try (Meter meter = new Meter(
                () -> Stream.concat(Stream.of(service), service.descendants()).toList())) {
            long start = System.nanoTime();
            JobStatus job = server.jobs().run(query, JobSettings.DEFAULT);
            if (job.failure() != null) {
                throw new IllegalStateException(job.failure().message());
            }
            List<String> row = List.of(
                    title,
                    Report.seconds(Duration.ofNanos(System.nanoTime() - start)),
                    Report.seconds(meter.cpuTime()),
                    meter.peakMemory().toString());
            System.err.println(String.join(", ", row));
            rows.add(row);
            return job;
        }
    }
}
