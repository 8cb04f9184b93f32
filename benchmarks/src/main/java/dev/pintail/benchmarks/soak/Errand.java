package dev.pintail.benchmarks.soak;

import static dev.pintail.sdk.functions.expr;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingLong;
import static java.util.stream.Collectors.toMap;

import dev.pintail.e2e.answers.Query;
import dev.pintail.e2e.product.Jobs;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.job.JobState;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.sdk.Job;
import dev.pintail.sdk.Pair;
import dev.pintail.sdk.Session;
import dev.pintail.sdk.encoding.Row;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The kinds of job. Each is one job, with constants of its own, and is checked against plain Java. */
enum Errand {
    SQL_BY_REST {
        @Override
        void run(Client client, int number) {
            String sql = "SELECT id %% %d, sum(id) FROM range(%d) GROUP BY 1".formatted(keys(number), rows(number));
            Jobs jobs = client.rest();
            JobStatus job =
                    jobs.run(Query.of(sql, Map.of()), number % 2 == 0 ? JobSettings.DEFAULT : Jobs.executors(2));
            Map<Long, Long> found = new HashMap<>();
            expect(null, job.failure());
            jobs.forEachRow(job, row -> found.put(Long.valueOf(row.get(0)), Long.valueOf(row.get(1))));
            expect(sums(number), found);
        }
    },
    SQL_JOIN {
        @Override
        void run(Client client, int number) {
            String sql = "SELECT b.id, sum(a.id) FROM range(?) a JOIN range(?) b ON a.id % ? = b.id GROUP BY 1";
            expect(
                    sums(number),
                    pairs(client.session()
                            .sql(sql, rows(number), keys(number), keys(number))
                            .collect()));
        }
    },
    DATA_FRAME {
        @Override
        void run(Client client, int number) {
            List<Row> found = client.session()
                    .range(rows(number))
                    .withColumn("k", expr("id % " + keys(number)))
                    .groupBy("k")
                    .agg(expr("sum(id)"))
                    .orderBy("k")
                    .collect();
            expect(sums(number), pairs(found));
        }
    },
    LAMBDAS {
        @Override
        void run(Client client, int number) {
            expect(sums(number), sumsByLambdas(client.session(), rows(number), keys(number)));
        }
    },
    WRITE {
        @Override
        void run(Client client, int number) throws IOException {
            Path folder = client.folder().resolve("out");
            client.session()
                    .range(number, number + rows(number))
                    .write()
                    .mode("overwrite")
                    .csv(folder.toString());
            List<Long> found = new ArrayList<>();
            try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*.csv")) {
                for (Path file : files) {
                    Files.readAllLines(file).forEach(line -> found.add(Long.valueOf(line)));
                }
            }
            Collections.sort(found);
            expect(LongStream.range(number, number + rows(number)).boxed().toList(), found);
        }
    },
    FAILURE {
        @Override
        void run(Client client, int number) {
            boolean inPlanning = number % 2 == 0;
            String sql = "SELECT sum(1 DIV (%s - %d)) FROM range(%d)"
                    .formatted(inPlanning ? "nothing" : "id", number, number + 1);
            Failure failure = client.rest()
                    .run(Query.of(sql, Map.of()), JobSettings.DEFAULT)
                    .failure();
            expect(
                    inPlanning ? ErrorCode.UNKNOWN_COLUMN : ErrorCode.DIVIDE_BY_ZERO,
                    failure == null ? null : failure.code());
        }
    },
    /** Half are cancelled at once, and half when they run. */
    CANCEL {
        @Override
        void run(Client client, int number) {
            Job job = client.session()
                    .sql("SELECT max(a.id * b.id % ?) FROM range(40000000) a, range(1000000) b", number + 1000003)
                    .submit();
            JobStatus end = client.rest().client().follow(job.id(), status -> {
                boolean running = status.stages().stream().anyMatch(stage -> stage.runningTasks() > 0);
                if (!status.state().ended() && (running || number % 2 == 0)) {
                    job.cancel();
                }
            });
            expect(JobState.CANCELLED, end.state());
        }
    };

    /** Throws unless the job ends as it should. */
    abstract void run(Client client, int number) throws IOException;

    private static Map<Long, Long> sumsByLambdas(Session session, long rows, long keys) {
        return session.range(rows)
                .as(Long.class)
                .mapToPair(id -> Pair.of(id % keys, id))
                .reduceByKey(Long::sum, 2)
                .collectAsMap();
    }

    private static long rows(int number) {
        return 2000L + number;
    }

    private static long keys(int number) {
        return 2L + number % 19;
    }

    private static Map<Long, Long> sums(int number) {
        return LongStream.range(0, rows(number))
                .boxed()
                .collect(groupingBy(id -> id % keys(number), summingLong(id -> id)));
    }

    private static Map<Long, Long> pairs(List<Row> rows) {
        return rows.stream().collect(toMap(row -> row.getLong(0), row -> row.getLong(1)));
    }

    private static void expect(@Nullable Object wanted, @Nullable Object found) {
        if (!Objects.equals(wanted, found)) {
            throw new IllegalStateException("Expected %.200s but found %.200s".formatted(wanted, found));
        }
    }

    /** One user's two ways to the service, and a folder to write in. */
    record Client(Session session, Jobs rest, Path folder) {}
}
