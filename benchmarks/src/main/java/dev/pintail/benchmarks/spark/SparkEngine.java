package dev.pintail.benchmarks.spark;

import dev.pintail.benchmarks.engine.Engine;
import dev.pintail.benchmarks.engine.Measurement;
import dev.pintail.benchmarks.engine.Peer;
import dev.pintail.e2e.answers.Answer;
import dev.pintail.e2e.answers.Query;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.ExplainMode;
import org.apache.spark.sql.functions;
import org.jspecify.annotations.Nullable;

/** Spark in this JVM, with or without Comet, as the {@code spark.*} system properties say. */
public final class SparkEngine implements Engine {
    private static final Pattern COMET_COVERAGE = Pattern.compile("Comet accelerated (\\d+) out of (\\d+)");

    /** Spark echoes a setting as a row, which is no part of its effect. */
    private static final Pattern SETTING = Pattern.compile("(?i)SET\\s");

    private final SparkSession root = SparkSession.builder().appName("peer").getOrCreate();
    private final Map<Scope, SparkSession> sessions = new HashMap<>();

    SparkEngine() {}

    /** Serves as a {@link Peer}. */
    public static void main(String[] arguments) {
        try (SparkEngine engine = new SparkEngine()) {
            Peer.serve(engine);
        }
    }

    @Override
    public Measurement measure(Query query) {
        // A session is kept and is not timed, so Spark lists a table's files only once.
        Scope scope = new Scope(query.tables(), query.definitions());
        SparkSession session = sessions.computeIfAbsent(scope, this::open);
        long start = System.nanoTime();
        try {
            Dataset<Row> result = session.sql(query.sql());
            if (result.schema().isEmpty() || SETTING.matcher(query.sql()).lookingAt()) {
                // The session goes on, so that no statement is run twice.
                sessions.remove(scope);
                sessions.put(scope.with(query.sql()), session);
                return new Measurement(new Answer.Defined(List.of(query.sql())), since(start), null, null);
            }
            Dataset<Row> text = asStrings(result);
            Answer rows = new Answer.Rows(
                    columns(result),
                    text.collectAsList().stream().map(SparkEngine::values).toList());
            return new Measurement(rows, since(start), null, coverage(text));
        } catch (Exception e) { // Scala throws checked exceptions without declaring them.
            return new Measurement(
                    new Answer.Failed(condition(e), String.valueOf(e.getMessage())), since(start), null, null);
        }
    }

    @Override
    public void close() {
        root.stop();
    }

    private SparkSession open(Scope scope) {
        SparkSession session = root.newSession();
        scope.tables().forEach((name, path) -> session.read().parquet(path).createOrReplaceTempView(name));
        scope.definitions().forEach(session::sql);
        return session;
    }

    private static Duration since(long start) {
        return Duration.ofNanos(System.nanoTime() - start);
    }

    private static List<Answer.Column> columns(Dataset<Row> result) {
        return Arrays.stream(result.schema().fields())
                .map(field -> new Answer.Column(field.name(), field.dataType().catalogString()))
                .toList();
    }

    private static Dataset<Row> asStrings(Dataset<Row> result) {
        // Names may repeat, so the columns are renamed by position.
        String[] names = IntStream.range(0, result.columns().length)
                .mapToObj(i -> "c" + i)
                .toArray(String[]::new);
        return result.toDF(names)
                .select(Arrays.stream(names)
                        .map(name -> functions.col(name).cast("string"))
                        .toArray(Column[]::new));
    }

    private static List<@Nullable String> values(Row row) {
        List<@Nullable String> values = new ArrayList<>();
        for (int i = 0; i < row.size(); i++) {
            values.add(row.getString(i));
        }
        return values;
    }

    /** What Comet, if it is there, says of a plan that has run. */
    private static Measurement.@Nullable Coverage coverage(Dataset<Row> executed) {
        Matcher report =
                COMET_COVERAGE.matcher(executed.queryExecution().explainString(ExplainMode.fromString("simple")));
        return report.find()
                ? new Measurement.Coverage(Integer.parseInt(report.group(1)), Integer.parseInt(report.group(2)))
                : null;
    }

    /** The innermost error condition, or else the name of the exception. */
    private static String condition(Throwable thrown) {
        String condition = thrown.getClass().getSimpleName();
        for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
            if (cause instanceof SparkThrowable known && known.getCondition() != null) {
                condition = known.getCondition();
            }
        }
        return condition;
    }

    private record Scope(Map<String, String> tables, List<String> definitions) {
        Scope with(String definition) {
            return new Scope(
                    tables,
                    Stream.concat(definitions.stream(), Stream.of(definition)).toList());
        }
    }
}
