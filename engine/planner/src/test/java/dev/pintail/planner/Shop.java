package dev.pintail.planner;

import dev.pintail.protocol.catalog.Metastore;
import dev.pintail.protocol.dag.Dag;
import dev.pintail.protocol.job.JobRequest;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.table.Table;
import dev.pintail.protocol.task.ExecutorSize;
import dev.pintail.protocol.task.Offer;
import dev.pintail.protocol.type.DataSize;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Plans statements over a small star schema, for two executors of one core and 4 GiB. */
final class Shop {
    private static final Map<String, Table> TABLES = Stream.of(
                    new FakeTable(
                            "sales",
                            100_000_000,
                            List.of("ticket", "item", "store", "price"),
                            List.of(20_000_000L, 1_000_000L, 100L, 1000L)),
                    new FakeTable("tickets", 20_000_000, List.of("ticket", "day"), List.of(20_000_000L, 1000L)),
                    new FakeTable("items", 1_000_000, List.of("item", "brand"), List.of(1_000_000L, 1000L)),
                    new FakeTable("stores", 100, List.of("store", "region"), List.of(100L, 10L)))
            .collect(Collectors.toMap(FakeTable::name, table -> table));

    private static final Map<String, String> PATHS =
            TABLES.keySet().stream().collect(Collectors.toMap(name -> name, name -> name));

    private Shop() {}

    static Plan plan(String sql) {
        return plan(request(sql, new JobSettings(null, 2, null, null)));
    }

    static JobRequest request(String sql, JobSettings settings) {
        return JobRequest.ofSql(sql, PATHS, settings);
    }

    static JobRequest request(Dag dag) {
        return new JobRequest(null, dag, null, List.of(), PATHS, Map.of(), JobSettings.DEFAULT);
    }

    static Plan plan(JobRequest request) {
        return plan(request, List.of(new Offer(1, new ExecutorSize(2, DataSize.ofMebibytes(4096)))));
    }

    static Plan plan(JobRequest request, List<Offer> offers) {
        AtomicInteger ids = new AtomicInteger();
        return Planner.plan(
                request,
                new JobContext(
                        source -> TABLES.get(source.path()),
                        Metastore.EMPTY,
                        _ -> {
                            throw new AssertionError("It runs no sub-job");
                        },
                        ids::incrementAndGet,
                        offers,
                        Instant.EPOCH,
                        "nobody"));
    }

    static StagePlanner stages(String sql) {
        return ((Plan.Query) plan(sql)).stages();
    }

    /** Each stage of the EXPLAIN, without its estimates. */
    static List<String> explain(String sql) {
        return ((Plan.Explanation) plan("EXPLAIN " + sql))
                .text()
                .lines()
                .map(line -> line.replaceFirst("Stage (\\d+) \\(.*?\\)", "$1"))
                .toList();
    }
}
