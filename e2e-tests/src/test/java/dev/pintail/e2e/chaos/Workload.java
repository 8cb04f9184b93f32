package dev.pintail.e2e.chaos;

import static dev.pintail.sdk.functions.expr;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingLong;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.e2e.support.S3Area;
import dev.pintail.sdk.DataFrame;
import dev.pintail.sdk.Session;
import dev.pintail.sdk.encoding.Row;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The kinds of job, each with its answer worked out in plain Java. Each reads S3 and shuffles. */
record Workload(S3Area data, Ledger ledger) {
    private static final long ROWS = 60_000;

    /** A job that writes takes one input row in so many. */
    private static final int WRITTEN_ONE_IN = 30;

    enum Kind {
        JOIN,
        LAMBDAS,
        RECURSION,
        RANDOM,
        APPEND,
        OVERWRITE,
        PARTITIONED,
        TWO_SINKS,
        TABLE
    }

    /** The number makes each job's rows its own. */
    record Order(Kind kind, int number, int client) {}

    void writeInput(Session session) {
        session.range(ROWS).repartition(4).write().parquet(data.path("input"));
    }

    void run(Order order, Session session) {
        session.read().parquet(data.path("input")).createOrReplaceTempView("numbers");
        int job = order.number();
        switch (order.kind()) {
            case JOIN -> join(session, job + 2);
            case LAMBDAS -> lambdas(session, job + 2);
            case RECURSION -> recursion(session, job);
            case RANDOM -> random(session);
            case APPEND -> {
                tagged(session, job).write().mode("append").csv(data.path("out/shared"));
                ledger.appended("out/shared", lines(job, _ -> ""));
            }
            case OVERWRITE -> {
                String folder = "out/client-" + order.client();
                tagged(session, job).write().mode("overwrite").csv(data.path(folder));
                ledger.replaced(folder, lines(job, _ -> ""));
            }
            case PARTITIONED -> {
                tagged(session, job)
                        .selectExpr("*", "id % 7 AS day")
                        .write()
                        .mode("append")
                        .partitionBy("day")
                        .csv(data.path("out/daily"));
                ledger.appended("out/daily", lines(job, id -> "day=" + id % 7 + "/"));
            }
            case TWO_SINKS -> twoSinks(session, job);
            case TABLE -> table(session, order.client(), job);
        }
    }

    private static void join(Session session, int step) {
        List<Row> sums = session.sql("""
                SELECT a.id % 50, sum(b.id) FROM (SELECT DISTINCT id FROM numbers) a
                JOIN numbers b ON a.id = b.id * ? % ? GROUP BY 1""", step, ROWS).collect();

        assertThat(pairs(sums))
                .isEqualTo(ids().collect(groupingBy(id -> id * step % ROWS % 50, summingLong(id -> id))));
    }

    /** Each level doubles the ids of the one before, for as long as they are in the table. */
    private static void recursion(Session session, int job) {
        int start = job % 100 + 1000;
        List<Row> levels = session.sql("""
                WITH RECURSIVE doubled AS (
                    SELECT id, 0L AS depth FROM numbers WHERE id >= ?
                    UNION ALL SELECT n.id, depth + 1 FROM doubled d JOIN numbers n ON n.id = d.id * 2)
                SELECT depth, count(*) FROM doubled GROUP BY 1""", start).collect();
        assertThat(pairs(levels))
                .isEqualTo(ids().filter(id -> id >= start)
                        .flatMap(id -> LongStream.iterate(0, depth -> id << depth < ROWS, depth -> depth + 1)
                                .boxed())
                        .collect(groupingBy(depth -> depth, counting())));
    }

    private static void lambdas(Session session, int keys) {
        assertThat(Lambdas.sumsByRemainder(session.table("numbers"), keys))
                .isEqualTo(ids().collect(groupingBy(id -> id % keys, summingLong(id -> id))));
    }

    /** If the last stage read from two runs of the draw, it would lose some rows and count others twice. */
    private static void random(Session session) {
        List<Row> lots = drawn(session.table("numbers"))
                .groupBy("lot")
                .agg(expr("count(*)"), expr("sum(id * id)"))
                .collect();

        assertThat(lots.stream().mapToLong(row -> row.getLong(1)).sum()).isEqualTo(ROWS);
        assertThat(lots.stream().mapToLong(row -> row.getLong(2)).sum())
                .isEqualTo(ids().mapToLong(id -> id * id).sum());
    }

    /** Both outputs must come from the same draw. */
    private void twoSinks(Session session, int job) {
        String rows = "out/rows-" + job;
        String counts = "out/counts-" + job;
        DataFrame drawn = drawn(tagged(session, job).select("id"));

        session.run(
                drawn.write().format("csv").to(data.path(rows)),
                drawn.groupBy("lot").count().write().format("csv").to(data.path(counts)));

        List<String> written = ledger.read(rows);
        assertThat(written.stream()
                        .map(line -> Long.valueOf(line.substring(0, line.indexOf(','))))
                        .sorted()
                        .toList())
                .isEqualTo(ids(job).toList());
        ledger.replaced(rows, written);
        ledger.replaced(
                counts,
                written.stream()
                        .collect(groupingBy(line -> line.substring(line.indexOf(',') + 1), counting()))
                        .entrySet()
                        .stream()
                        .map(lot -> lot.getKey() + "," + lot.getValue())
                        .toList());
    }

    /** A commit that was lost or made twice would show in the rows. Each client has a table, so that no update meets another. */
    private static void table(Session session, int client, int job) {
        String table = "client_" + client;
        tagged(session, job).write().mode("append").saveAsTable(table);
        session.sql("UPDATE " + table + " SET id = id + 1 WHERE job = ?", job);

        assertThat(session.sql("SELECT id - 1 FROM " + table + " WHERE job = ? ORDER BY 1", job)
                        .collect())
                .map(row -> row.getLong(0))
                .isEqualTo(ids(job).toList());
    }

    private static DataFrame drawn(DataFrame ids) {
        return ids.selectExpr("id", "CAST(rand() * 16 AS INT) AS lot").repartition(6, expr("lot"));
    }

    private static DataFrame tagged(Session session, int job) {
        return session.sql(
                        "SELECT ? AS job, id FROM numbers WHERE id % ? = ?", job, WRITTEN_ONE_IN, job % WRITTEN_ONE_IN)
                .repartition(3);
    }

    private static List<String> lines(int job, LongFunction<String> folder) {
        return ids(job).map(id -> folder.apply(id) + job + "," + id).toList();
    }

    private static Stream<Long> ids(int job) {
        return ids().filter(id -> id % WRITTEN_ONE_IN == job % WRITTEN_ONE_IN);
    }

    private static Stream<Long> ids() {
        return LongStream.range(0, ROWS).boxed();
    }

    private static Map<Long, Long> pairs(List<Row> rows) {
        return rows.stream().collect(Collectors.toMap(row -> row.getLong(0), row -> row.getLong(1)));
    }
}
