package dev.pintail.controlplane.telemetry.metrics;

import dev.pintail.protocol.job.AttemptStatus;
import dev.pintail.protocol.job.Cost;
import dev.pintail.protocol.task.Activity;
import dev.pintail.protocol.task.Metrics;
import io.prometheus.metrics.core.datapoints.CounterDataPoint;
import io.prometheus.metrics.core.datapoints.DistributionDataPoint;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Function;

/** What attempts did, counted as each ends. */
final class TaskMeters {
    private static final double[] SHARES = {0.05, 0.1, 0.25, 0.5, 0.75, 0.9, 1};

    private final Function<Ending, CounterDataPoint> attempts;
    private final CounterDataPoint retries;
    private final DistributionDataPoint time;
    private final CounterDataPoint rows;
    private final CounterDataPoint coreSeconds;
    private final CounterDataPoint gigabyteSeconds;
    private final DistributionDataPoint memoryUse;
    private final CounterDataPoint spilled;
    private final CounterDataPoint shuffleWritten;
    private final CounterDataPoint shuffleFetched;
    private final CounterDataPoint storageRead;
    private final Function<Peer, DistributionDataPoint> requestTime;
    private final Function<Peer, CounterDataPoint> requestFailures;

    private enum Peer {
        STORAGE,
        FLIGHT;

        static Peer of(Activity activity) {
            return activity.name().startsWith("Flight") ? FLIGHT : STORAGE;
        }
    }

    TaskMeters(Instruments instruments) {
        attempts = instruments.counter("task_attempts_total", "Attempts ended", "outcome", Ending.class);
        retries = instruments.counter("task_retries_total", "Attempts ended that were not their task's first");
        time = instruments.histogram("task_duration_seconds", "The time of each attempt", Instruments.SECONDS);
        rows = instruments.counter("task_rows_total", "Rows that attempts produced");
        coreSeconds = instruments.counter("task_core_seconds_total", "Cores granted, by the time that they were held");
        gigabyteSeconds =
                instruments.counter("task_gigabyte_seconds_total", "GiB granted, by the time that they were held");
        memoryUse = instruments.histogram(
                "task_memory_use_ratio", "The peak memory of each attempt that succeeded, over its grant", SHARES);
        spilled = instruments.counter("spilled_bytes_total", "The most that each attempt had spilled at once");
        shuffleWritten = instruments.counter("shuffle_written_bytes_total", "Shuffle output");
        shuffleFetched = instruments.counter("shuffle_fetched_bytes_total", "Shuffle input from other executors");
        storageRead = instruments.counter("storage_read_bytes_total", "Input from object storage");
        requestTime = instruments.timer(
                "task_request_seconds", "The requests that attempts reported: their slowest", "peer", Peer.class);
        requestFailures = instruments.counter(
                "task_request_failures_total", "Failed requests that attempts reported", "peer", Peer.class);
    }

    void ended(AttemptStatus attempt) {
        Duration taken = Duration.between(attempt.started(), Objects.requireNonNull(attempt.ended()));
        Cost cost = Cost.of(attempt.cores(), attempt.memory(), taken.isNegative() ? Duration.ZERO : taken);
        Metrics metrics = attempt.metrics();
        attempts.apply(Ending.of(attempt.failure())).inc();
        retries.inc(attempt.id().retry() == 0 ? 0 : 1);
        time.observe(Instruments.seconds(taken));
        rows.inc(attempt.rows());
        coreSeconds.inc(cost.coreSeconds());
        gigabyteSeconds.inc(cost.gigabyteSeconds());
        if (attempt.failure() == null) {
            memoryUse.observe(
                    (double) metrics.peakMemory().bytes() / attempt.memory().bytes());
        }
        spilled.inc(metrics.spilledBytes().bytes());
        shuffleWritten.inc(metrics.shuffleBytes().bytes());
        shuffleFetched.inc(metrics.flightBytes().bytes());
        storageRead.inc(metrics.storageBytes().bytes());
        for (Activity activity : attempt.activities()) {
            requestTime.apply(Peer.of(activity)).observe(Instruments.seconds(activity.time()));
            requestFailures.apply(Peer.of(activity)).inc(activity.error() == null ? 0 : 1);
        }
    }
}
