package dev.pintail.controlplane.telemetry.metrics;

import dev.pintail.controlplane.telemetry.export.TraceExport;
import dev.pintail.protocol.job.JobDetail;
import dev.pintail.protocol.job.JobState;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.protocol.job.Phase;
import dev.pintail.protocol.job.StageDetail;
import io.prometheus.metrics.core.datapoints.CounterDataPoint;
import io.prometheus.metrics.core.datapoints.DistributionDataPoint;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;

/** Jobs, their stages and their traces. */
final class JobMeters {
    private final CounterDataPoint submitted;
    private final Function<Ending, CounterDataPoint> ended;
    private final DistributionDataPoint time;
    private final Function<Phase.Kind, DistributionDataPoint> phaseTime;
    private final DistributionDataPoint stageTime;
    private final DistributionDataPoint queueTime;
    private final Function<TraceExport.Outcome, CounterDataPoint> traces;

    private enum Standing {
        PLANNING,
        WAITING,
        RUNNING;

        static Standing of(JobStatus job) {
            if (job.waiting() != null) {
                return WAITING;
            }
            return job.state() == JobState.PLANNING ? PLANNING : RUNNING;
        }
    }

    JobMeters(Instruments instruments, Supplier<List<JobStatus>> unfinished) {
        submitted = instruments.counter("jobs_submitted_total", "Jobs accepted");
        ended = instruments.counter("jobs_ended_total", "Jobs ended", "outcome", Ending.class);
        time = instruments.histogram("job_duration_seconds", "From a job's submission to its end", Instruments.SECONDS);
        phaseTime = instruments.timer(
                "job_phase_seconds", "Each stretch of planning, waiting or committing", "phase", Phase.Kind.class);
        stageTime = instruments.histogram(
                "stage_duration_seconds", "From a stage's first attempt to the end of its last", Instruments.SECONDS);
        queueTime = instruments.histogram(
                "stage_queue_seconds", "From a stage's being planned to its first attempt", Instruments.SECONDS);
        traces = instruments.counter(
                "traces_total", "Jobs' traces meant for a collector", "outcome", TraceExport.Outcome.class);
        instruments.gauge(
                "jobs_unfinished",
                "Jobs that have not ended",
                "state",
                Standing.class,
                standing -> unfinished.get().stream()
                        .filter(job -> Standing.of(job) == standing)
                        .count());
    }

    void accepted() {
        submitted.inc();
    }

    void ended(JobDetail job) {
        JobStatus status = job.status();
        Instant end = Objects.requireNonNull(status.ended());
        ended.apply(Ending.of(status.failure())).inc();
        time.observe(Instruments.seconds(status.submitted(), end));
        for (Phase phase : job.phases()) {
            phaseTime
                    .apply(phase.kind())
                    .observe(Instruments.seconds(phase.started(), Objects.requireNonNullElse(phase.ended(), end)));
        }
        for (StageDetail stage : job.stages()) {
            queueTime.observe(Instruments.seconds(stage.planned(), Objects.requireNonNullElse(stage.started(), end)));
            if (stage.started() != null) {
                stageTime.observe(Instruments.seconds(stage.started(), Objects.requireNonNullElse(stage.ended(), end)));
            }
        }
    }

    void traced(TraceExport.Outcome outcome) {
        traces.apply(outcome).inc();
    }
}
