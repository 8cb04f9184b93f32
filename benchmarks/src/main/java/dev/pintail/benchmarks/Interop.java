package dev.pintail.benchmarks;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multisets;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.pintail.benchmarks.engine.Lake;
import dev.pintail.benchmarks.engine.Setup;
import dev.pintail.e2e.answers.Answer;
import dev.pintail.e2e.answers.CaseFile;
import dev.pintail.e2e.answers.Query;
import dev.pintail.e2e.product.Server;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.json.Json;
import dev.pintail.protocol.secret.SecretName;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.sdk.Session;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Runs the steps in {@code peers/interop.sql} on Spark and on Pintail, which share a catalogue. */
public final class Interop {
    private static final String SECRET = "lake-token";
    private static final int ROWS_SHOWN = 3;

    private final Lake lake;
    private final Server pintail;
    private final Path folders;
    private int comparisons;
    private int failures;

    private Interop(Lake lake, Server pintail, Path folders) {
        this.lake = lake;
        this.pintail = pintail;
        this.folders = folders;
    }

    /** Takes the root of the source tree, and the home of a JDK 17. */
    public static void main(String[] arguments) throws IOException {
        Path project = Path.of(arguments[0]);
        Path scratch = Files.createTempDirectory("pintail-interop");
        Setup setup = new Setup(project, scratch, 2, DataSize.parse("4g"), Path.of(arguments[1]));
        int failures;
        try (Lake lake = new Lake(setup);
                Server pintail = start(setup, lake)) {
            Interop interop = new Interop(lake, pintail, scratch.resolve("folders"));
            new CaseFile(project.resolve("benchmarks/peers/interop.sql"))
                    .statements()
                    .forEach(interop::take);
            System.out.println(interop.comparisons + " answers were compared with Spark's, and " + interop.failures
                    + " steps failed");
            failures = interop.failures;
        } finally {
            MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE);
        }
        System.exit(failures == 0 ? 0 : 1);
    }

    private static Server start(Setup setup, Lake lake) throws IOException {
        Path tenants = Files.writeString(
                setup.scratch().resolve("tenants.json"),
                Json.write(Map.of("default", Map.of("catalog", Map.of("uri", lake.url(), "tokenSecret", SECRET)))));
        Server server = Server.start(setup.pintail().with("PINTAIL_TENANTS", tenants.toString()));
        server.jobs()
                .client()
                .secrets()
                .set(new SecretName(SECRET), lake.token().getBytes(StandardCharsets.UTF_8));
        return server;
    }

    private void take(String step) {
        String who = step.substring(0, step.indexOf(':'));
        String sql = step.substring(who.length() + 1).strip();
        String sparks = sql.replace("lake.X_", "lake.s_");
        String ours = sql.replace("lake.X_", "lake.p_");
        switch (who) {
            case "spark" -> succeeds(step, spark(sql));
            case "pintail" -> succeeds(step, pintail(sql));
            case "each" -> {
                succeeds(step, spark(sparks));
                succeeds(step, pintail(ours));
            }
            case "both" -> agree(step, spark(sql), Map.of("Pintail", pintail(sql)));
            case "twins" ->
                agree(
                        step,
                        spark(sparks),
                        Map.of(
                                "Spark on Pintail's table",
                                spark(ours),
                                "Pintail on Spark's table",
                                pintail(sparks),
                                "Pintail on its own table",
                                pintail(ours)));
            default -> exchange(step, who.substring("folder ".length()), sql);
        }
    }

    /** Text formats record no types, so their readers declare the query's. */
    private void exchange(String step, String format, String sql) {
        Path sparks = folders.resolve("spark-" + format);
        Path ours = folders.resolve("pintail-" + format);
        succeeds(
                step,
                spark(
                        "CREATE TABLE spark_catalog.default.%s_folder USING %1$s PARTITIONED BY (day, tag) LOCATION '%s' AS %s"
                                .formatted(format, sparks, sql)));
        try (Session session = pintail.connect(Session.builder())) {
            session.sql(sql).write().format(format).partitionBy("day", "tag").save(ours.toString());
        }
        Answer written = spark(sql);
        String columns = written instanceof Answer.Rows rows && !format.equals("parquet")
                ? rows.columns().stream()
                        .map(column -> column.name() + " " + column.type())
                        .collect(Collectors.joining(", ", "(", ")"))
                : "";
        Function<Path, Query> read = folder -> new Query(
                "SELECT * FROM folder",
                List.of("CREATE TEMPORARY VIEW folder %s USING %s OPTIONS (path '%s')"
                        .formatted(columns, format, folder)),
                Map.of());
        agree(
                step,
                spark(read.apply(sparks)),
                Map.of(
                        "Spark on Pintail's folder",
                        spark(read.apply(ours)),
                        "Pintail on Spark's folder",
                        pintail(read.apply(sparks))));
    }

    private void succeeds(String step, Answer answer) {
        if (answer instanceof Answer.Failed) {
            fail(step, answer.toString());
        }
    }

    private void agree(String step, Answer expected, Map<String, Answer> others) {
        if (!(expected instanceof Answer.Rows wanted) || wanted.rows().isEmpty()) {
            fail(step, "Spark gives " + expected);
            return;
        }
        others.forEach((who, answer) -> {
            comparisons++;
            if (!(answer instanceof Answer.Rows found)) {
                fail(step, who + " gives " + answer);
            } else if (!found.columns().equals(wanted.columns())) {
                fail(step, who + " has the columns " + found.columns() + ", not " + wanted.columns());
            } else if (!HashMultiset.create(found.rows()).equals(HashMultiset.create(wanted.rows()))) {
                fail(step, who + " has " + onlyIn(found, wanted) + ", and lacks " + onlyIn(wanted, found));
            }
        });
    }

    private static String onlyIn(Answer.Rows these, Answer.Rows others) {
        return Multisets.difference(HashMultiset.create(these.rows()), HashMultiset.create(others.rows())).stream()
                .limit(ROWS_SHOWN)
                .toList()
                .toString();
    }

    private void fail(String step, String problem) {
        failures++;
        System.out.println(step.lines().findFirst().orElseThrow() + "\n  " + problem);
    }

    private Answer spark(String sql) {
        return spark(Query.of(sql, Map.of()));
    }

    private Answer spark(Query query) {
        return lake.spark().measure(query).answer();
    }

    private Answer pintail(String sql) {
        return pintail(Query.of(sql, Map.of()));
    }

    private Answer pintail(Query query) {
        return pintail.jobs().answer(pintail.jobs().run(query, JobSettings.DEFAULT));
    }
}
