package dev.pintail.scheduler;

import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.job.AttemptStatus;
import dev.pintail.protocol.task.Activity;
import dev.pintail.protocol.task.AttemptId;
import dev.pintail.protocol.task.FromExecutor;
import dev.pintail.protocol.task.Metrics;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A try at a task, from when it is sent until its executor reports on it or exits. */
final class Attempt {
    private final AttemptId id;
    private final StageRun stage;
    private final Lane lane;
    private final Predicate<String> sources;

    /** Absent while it waits in its lane. */
    private @Nullable Instant started;

    /** Takes a test for the addresses that it reads shuffles from. */
    Attempt(AttemptId id, StageRun stage, Lane lane, Predicate<String> sources) {
        this.id = id;
        this.stage = stage;
        this.lane = lane;
        this.sources = sources;
    }

    AttemptId id() {
        return id;
    }

    StageRun stage() {
        return stage;
    }

    Lane lane() {
        return lane;
    }

    Executor executor() {
        return lane.executor();
    }

    Grant grant() {
        return lane.grant();
    }

    boolean readsFrom(String address) {
        return sources.test(address);
    }

    boolean hasBegun() {
        return started != null;
    }

    void begin(Instant now) {
        started = now;
    }

    Duration age(Instant now) {
        return started == null ? Duration.ZERO : Duration.between(started, now);
    }

    int task() {
        return id.task();
    }

    AttemptStatus running() {
        return status(null, 0, Metrics.NONE, List.of(), null);
    }

    AttemptStatus succeeded(Instant now, FromExecutor.TaskSucceeded report) {
        return status(now, report.product().rows(), report.metrics(), report.activities(), null);
    }

    /** As it is kept while its output counts: without its requests, which only the trace needs. */
    AttemptStatus won(Instant now, FromExecutor.TaskSucceeded report) {
        return status(now, report.product().rows(), report.metrics(), List.of(), null);
    }

    AttemptStatus failed(Instant now, FromExecutor.TaskFailed report) {
        return status(now, 0, Metrics.NONE, report.activities(), report.failure());
    }

    private AttemptStatus status(
            @Nullable Instant ended, long rows, Metrics metrics, List<Activity> activities, @Nullable Failure failure) {
        return new AttemptStatus(
                id,
                executor().id(),
                grant().cores(),
                grant().memory(),
                Objects.requireNonNull(started),
                ended,
                rows,
                metrics,
                activities,
                failure);
    }
}
