package dev.pintail.benchmarks.spark;

import dev.pintail.benchmarks.engine.Engine;
import dev.pintail.benchmarks.engine.Measurement;
import dev.pintail.benchmarks.engine.Peer;
import dev.pintail.e2e.answers.Answer;
import dev.pintail.e2e.answers.Query;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * Spark in this JVM, doing no more than a program must to get a query's rows. For a query that takes milliseconds, the casts
 * that {@link SparkEngine} adds would count against it. Answers have no columns.
 */
public final class SparkCollects implements Engine {
    private final SparkSession session = SparkSession.builder().appName("peer").getOrCreate();
    private final Set<String> registered = new HashSet<>();

    private SparkCollects() {}

    /** Serves as a {@link Peer}. */
    public static void main(String[] arguments) {
        try (SparkCollects engine = new SparkCollects()) {
            Peer.serve(engine);
        }
    }

    @Override
    public Measurement measure(Query query) {
        query.tables().forEach((name, path) -> {
            if (registered.add(name)) {
                session.read().parquet(path).createOrReplaceTempView(name);
            }
        });
        return Measurement.of(() -> new Answer.Rows(
                List.of(),
                session.sql(query.sql()).collectAsList().stream()
                        .map(row -> IntStream.range(0, row.size())
                                .<@Nullable String>mapToObj(column -> String.valueOf(row.get(column)))
                                .toList())
                        .toList()));
    }

    @Override
    public void close() {
        session.stop();
    }
}
