package dev.pintail.controlplane.store;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.job.AttemptPage;
import dev.pintail.protocol.job.AttemptStatus;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.protocol.job.Timeline;
import dev.pintail.protocol.json.Json;
import dev.pintail.protocol.task.Activity;
import dev.pintail.protocol.task.AttemptId;
import dev.pintail.protocol.task.Metrics;
import dev.pintail.protocol.type.DataSize;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Every attempt at every task, a row each, so that the database sorts and sums them and no job's are ever all in memory. */
public final class AttemptStore {
    /** Two saves may cross, so a row only ever goes forwards: from running to ended, and from there to lost. */
    private static final String SAVE = """
            INSERT INTO attempts (job, stage, task, attempt, executor, slot, cores, granted, started, ended,
                produced, task_time, fetched, shuffled, flown, spilled, peak, failure, activities, reported)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
            ON CONFLICT (job, stage, task, attempt) DO UPDATE SET
                ended = excluded.ended, produced = excluded.produced, task_time = excluded.task_time,
                fetched = excluded.fetched, shuffled = excluded.shuffled, flown = excluded.flown,
                spilled = excluded.spilled, peak = excluded.peak, failure = excluded.failure,
                activities = COALESCE(attempts.activities, excluded.activities),
                reported = CASE WHEN attempts.ended IS NULL THEN excluded.reported ELSE attempts.reported END
            WHERE attempts.ended IS NULL OR excluded.failure IS NOT NULL""";

    /** A quote in users' text is escaped, so the patterns cannot match there. */
    private static final String NOTABLE = """
            SELECT attempts.* FROM (
                SELECT * FROM (
                    SELECT stage, task, attempt FROM attempts WHERE job = ?
                    ORDER BY row_number() OVER (PARTITION BY stage ORDER BY SLOWEST) > 1, SLOWEST LIMIT ?) AS slow
                UNION
                SELECT * FROM (
                    SELECT stage, task, attempt FROM attempts WHERE job = ?
                        AND (failure NOT LIKE '%"code":"CANCELLED"%' OR activities LIKE '%"error":%')
                    ORDER BY failure IS NULL, ended DESC, stage, task, attempt LIMIT ?) AS troubled
            ) AS chosen JOIN attempts USING (stage, task, attempt) WHERE job = ? ORDER BY stage, task, attempt""";

    private static final Failure END_UNKNOWN =
            new Failure(ErrorCode.CANCELLED, "The job ended without word of how or when this attempt did");

    private final Database database;

    AttemptStore(Database database) {
        this.database = database;
    }

    /** Counts the time of those that are running up to {@code now}. */
    public AttemptPage page(String job, AttemptQuery query, Instant now) {
        String from = "FROM attempts WHERE job = ?" + (query.stage() == null ? "" : " AND stage = " + query.stage());
        String direction = query.order() == AttemptQuery.Order.DESCENDING ? " DESC" : "";
        String order =
                keys(query.sort(), now).stream().map(key -> key + direction).collect(Collectors.joining(", "));
        return new AttemptPage(
                database.query(
                        AttemptStore::attempt,
                        "SELECT * " + from + " ORDER BY " + order + ", stage, task, attempt LIMIT ? OFFSET ?",
                        job,
                        query.limit(),
                        query.offset()),
                database.query(row -> row.getLong(1), "SELECT count(*) " + from, job)
                        .getFirst());
    }

    /**
     * At most this many of the slowest, each stage's slowest first, and half as many that failed or had a request fail.
     * Counts the time of those that are running up to {@code now}.
     */
    public NotableAttempts notable(String job, int most, Instant now) {
        String slowest = keys(AttemptQuery.Sort.TIME, now).getFirst() + " DESC, stage, task, attempt";
        List<AttemptStatus> attempts = database.query(
                AttemptStore::attempt, NOTABLE.replace("SLOWEST", slowest), job, most, job, most / 2, job);
        long all = database.query(
                        row -> row.getLong(1),
                        "SELECT count(*) + COALESCE(sum(reported), 0) FROM attempts WHERE job = ?",
                        job)
                .getFirst();
        long here = attempts.stream()
                .mapToLong(attempt -> 1 + attempt.activities().size())
                .sum();
        return new NotableAttempts(attempts, Math.max(0, all - here));
    }

    /** Draws those that are running up to {@code now}. */
    public Timeline timeline(JobStatus job, Instant now) {
        return new TimelineQuery(database, job.id(), job.submitted(), Objects.requireNonNullElse(job.ended(), now))
                .run();
    }

    static Change save(List<PlacedAttempt> attempts) {
        return new Change(SAVE, attempts.stream().map(AttemptStore::row).toList());
    }

    /** Ends the attempts that a job left running, as one whose service was killed does. */
    static Change endAll(String job) {
        return endAll(job, END_UNKNOWN);
    }

    static Change endAll(String job, Failure reason) {
        return Change.of(
                "UPDATE attempts SET ended = started, failure = ? WHERE job = ? AND ended IS NULL",
                Json.write(reason),
                job);
    }

    private static List<String> keys(AttemptQuery.Sort sort, Instant now) {
        return switch (sort) {
            case TASK -> List.of("stage", "task", "attempt");
            // Ids end in a number, and 9 comes before 10.
            case EXECUTOR -> List.of("length(executor)", "executor");
            case STARTED -> List.of("started");
            case TIME -> List.of("COALESCE(ended, " + ChronoUnit.MICROS.between(Instant.EPOCH, now) + ") - started");
            case ROWS -> List.of("produced");
            case MEMORY -> List.of("peak");
            case SPILLED -> List.of("spilled");
            case FAILED -> List.of("(failure IS NOT NULL)");
        };
    }

    private static List<@Nullable Object> row(PlacedAttempt placed) {
        AttemptStatus attempt = placed.status();
        Metrics metrics = attempt.metrics();
        return Arrays.asList(
                attempt.id().job(),
                attempt.id().stage(),
                attempt.id().task(),
                attempt.id().attempt(),
                attempt.executor(),
                placed.slot(),
                attempt.cores(),
                attempt.memory().bytes(),
                attempt.started(),
                attempt.ended(),
                attempt.rows(),
                TimeUnit.MICROSECONDS.convert(metrics.taskTime()),
                metrics.storageBytes().bytes(),
                metrics.shuffleBytes().bytes(),
                metrics.flightBytes().bytes(),
                metrics.spilledBytes().bytes(),
                metrics.peakMemory().bytes(),
                attempt.failure() == null ? null : Json.write(attempt.failure()),
                attempt.activities().isEmpty() ? null : Json.write(attempt.activities()),
                placed.reported());
    }

    private static AttemptStatus attempt(ResultSet row) throws SQLException {
        String failure = row.getString("failure");
        String activities = row.getString("activities");
        return new AttemptStatus(
                new AttemptId(row.getString("job"), row.getInt("stage"), row.getInt("task"), row.getInt("attempt")),
                row.getString("executor"),
                row.getInt("cores"),
                new DataSize(row.getLong("granted")),
                time(row.getLong("started")),
                row.getObject("ended") == null ? null : time(row.getLong("ended")),
                row.getLong("produced"),
                new Metrics(
                        Duration.of(row.getLong("task_time"), ChronoUnit.MICROS),
                        new DataSize(row.getLong("fetched")),
                        new DataSize(row.getLong("shuffled")),
                        new DataSize(row.getLong("flown")),
                        new DataSize(row.getLong("spilled")),
                        new DataSize(row.getLong("peak")),
                        Map.of()),
                activities == null ? List.of() : List.of(Json.read(activities, Activity[].class)),
                failure == null ? null : Json.read(failure, Failure.class));
    }

    private static Instant time(long microseconds) {
        return Instant.EPOCH.plus(microseconds, ChronoUnit.MICROS);
    }
}
