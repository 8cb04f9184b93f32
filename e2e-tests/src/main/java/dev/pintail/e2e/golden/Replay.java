package dev.pintail.e2e.golden;

import dev.pintail.e2e.answers.Query;
import dev.pintail.e2e.golden.GoldenQuery.Kind;
import dev.pintail.e2e.golden.Verdict.Grade;
import dev.pintail.e2e.product.Jobs;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.error.Fault;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.protocol.job.Outcome;
import dev.pintail.sdk.client.ResultFormat;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Runs one file's statements in order, as one user's session. */
final class Replay {
    private static final String BINARY_STYLE = "spark.sql.binaryOutputStyle";
    private static final Map<String, String> OPEN = Listing.lines("open.txt").stream()
            .map(line -> line.split(" +", 2))
            .collect(Collectors.toMap(fields -> fields[0], fields -> fields[1]));

    private final GoldenFile file;
    private final Jobs jobs;
    private final JobSettings settings;
    private final TestTables tables;
    private final HiveText text;
    private final Divergence divergence = new Divergence();
    private final List<String> definitions = new ArrayList<>();

    Replay(GoldenFile file, Jobs jobs, JobSettings settings, TestTables tables) {
        this.file = file;
        this.jobs = jobs;
        this.settings = settings;
        this.tables = tables;
        this.text = new HiveText(file.settings().getOrDefault(BINARY_STYLE, ""));
    }

    /** Runs the file in a new schema of this name. */
    List<Verdict> inOwnSchema(String schema) {
        if (run("CREATE SCHEMA " + schema).failure() == null) {
            keep(run("USE " + schema));
        }
        return judgeAll();
    }

    /** Runs the file in the default schema, which no other may be using, and drops what the file leaves. */
    List<Verdict> inDefaultSchema() {
        List<Verdict> verdicts = judgeAll();
        definitions.clear();
        for (Effect.Thing thing : divergence.leftOver()) {
            if (thing.space() == Effect.Space.SCHEMA) {
                run("DROP SCHEMA IF EXISTS " + thing.name() + " CASCADE");
            } else if (thing.space() == Effect.Space.TABLE
                    && run("DROP TABLE " + thing.name()).failure() != null) {
                run("DROP VIEW IF EXISTS " + thing.name());
            }
        }
        return verdicts;
    }

    private List<Verdict> judgeAll() {
        file.settings().forEach((key, value) -> {
            if (!key.equals(BINARY_STYLE)) {
                judge(new GoldenQuery(file.name(), 0, "SET " + key + "=" + value, "struct<>", ""));
            }
        });
        return file.queries().stream().map(this::judge).toList();
    }

    private Verdict judge(GoldenQuery query) {
        Effect effect = Effect.of(query.sql());
        Verdict verdict = divergence
                .obstacle(query, effect)
                .map(cause ->
                        new Verdict(query, Grade.REFUSED, cause, "Not run: it needs an earlier statement: " + cause))
                .orElseGet(() -> attempt(query));
        if (query.kind() == Kind.FAILURE) {
            if (verdict.grade() == Grade.WRONG || verdict.grade() == Grade.OPEN) {
                divergence.differ(effect, verdict.cause());
            }
        } else if (verdict.grade() == Grade.RIGHT) {
            divergence.agree(effect, query.sql());
        } else {
            divergence.differ(effect, verdict.cause());
        }
        return verdict;
    }

    private Verdict attempt(GoldenQuery query) {
        if (query.kind() == Kind.FAILURE && failsAnalysis(query.sql())) {
            return Verdict.right(query);
        }
        JobStatus job = run(query.sql());
        Failure failure = job.failure();
        if (failure != null) {
            return failed(query, failure);
        }
        if (query.kind() == Kind.FAILURE) {
            return differs(
                    query, "Spark fails", "Spark fails: " + query.output().replaceAll("\\s+", " "));
        }
        keep(job);
        if (job.outcome() instanceof Outcome.Explained) {
            return new Verdict(query, Grade.REFUSED, "EXPLAIN's text", "Pintail explains its own plan");
        }
        if (query.kind() == Kind.COMMAND) {
            return Verdict.right(query);
        }
        try {
            return rows(job)
                    .map(table -> compare(query, table))
                    .orElseGet(() -> differs(query, "no result", "Spark has rows: " + query.schema()));
        } catch (PintailException | UncheckedIOException e) {
            return new Verdict(query, Grade.FAULT, "The result cannot be read", e.toString());
        }
    }

    private Verdict compare(GoldenQuery query, Table table) {
        if (!table.schema().equals(query.schema())) {
            String detail = "Spark's schema: " + query.schema() + "\nour schema:     " + table.schema();
            return new Verdict(query, Grade.WRONG, "schema", detail);
        }
        return new Comparison(query, table, sql -> rows(run(sql)))
                .difference()
                .map(difference -> differs(query, "rows", difference))
                .orElseGet(() -> Verdict.right(query));
    }

    private static Verdict differs(GoldenQuery query, String cause, String detail) {
        String reason = OPEN.get(query.place());
        return reason == null
                ? new Verdict(query, Grade.WRONG, cause, detail)
                : new Verdict(query, Grade.OPEN, reason, detail);
    }

    private static Verdict failed(GoldenQuery query, Failure failure) {
        String detail = failure.code() + ": " + failure.message();
        if (failure.code().fault() != Fault.USER) {
            return new Verdict(query, Grade.FAULT, Causes.of(failure), detail);
        }
        return query.kind() == Kind.FAILURE
                ? Verdict.right(query)
                : new Verdict(query, Grade.REFUSED, Causes.of(failure), detail);
    }

    /** An analysis costs far less than a job, and finds most mistakes. */
    private boolean failsAnalysis(String sql) {
        try {
            jobs.client().analyse(Jobs.request(inSession(sql), settings));
            return false;
        } catch (PintailException e) {
            return e.failure().code().fault() == Fault.USER;
        }
    }

    private JobStatus run(String sql) {
        return jobs.run(inSession(sql), settings);
    }

    private Query inSession(String sql) {
        return new Query(sql, List.copyOf(definitions), tables.among(divergence.reachedBy(sql)));
    }

    private void keep(JobStatus job) {
        if (job.outcome() instanceof Outcome.Defined defined) {
            definitions.addAll(defined.definitions());
        }
    }

    private Optional<Table> rows(JobStatus job) {
        if (!(job.outcome() instanceof Outcome.Rows result)) {
            return Optional.empty();
        }
        try (InputStream json = jobs.client().result(job.id(), ResultFormat.JSON)) {
            return Optional.of(new Table(result.schema(), text.rows(result.schema(), json)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
