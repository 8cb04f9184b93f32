package dev.pintail.controlplane.telemetry.trace;

import dev.pintail.protocol.cluster.ExecutorStatus;
import dev.pintail.protocol.job.AttemptStatus;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.protocol.job.Phase;
import dev.pintail.protocol.job.StageDetail;
import dev.pintail.protocol.job.StageStatus;
import dev.pintail.protocol.task.Activity;
import dev.pintail.protocol.task.AttemptId;
import dev.pintail.protocol.task.Metrics;
import dev.pintail.protocol.trace.Call;
import dev.pintail.protocol.trace.Span;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Turns each part of a job's record into a step. Attributes have OpenTelemetry's names where it has any. */
final class JobSteps {
    private final JobStatus job;

    JobSteps(JobStatus job) {
        this.job = job;
    }

    /** The id of the span that a job's first is below: its program's, or its caller's. */
    @Nullable
    String outerSpan() {
        if (job.parent() != null) {
            return Step.idOf(job.parent());
        }
        return job.trace().parent() == null ? null : job.trace().parent().span();
    }

    Step job() {
        return step("", Span.Kind.JOB, "job", job.submitted(), null)
                .with("pintail.job.name", job.name())
                .with("pintail.job.state", job.state().name())
                .with("pintail.client", job.submitter().client())
                .endedBy(job.failure());
    }

    /** The SDK call with the job below it or, if no call submitted it, the job itself. */
    Step calling(Step own) {
        Call call = job.trace().call();
        return call == null
                ? own
                : step("/call", Span.Kind.CALL, call.method(), job.submitted(), null)
                        .in(Span.CLIENT)
                        .with("code.file.path", call.file())
                        .with("code.line.number", call.line())
                        .endedBy(job.failure())
                        .add(own);
    }

    Step phase(int index, Phase phase) {
        Span.Kind kind = switch (phase.kind()) {
            case PLANNING -> Span.Kind.PLANNING;
            case WAITING -> Span.Kind.QUEUE;
            case COMMIT -> Span.Kind.COMMIT;
        };
        String name = phase.kind().name().toLowerCase(Locale.ROOT);
        return step("/phase/" + index, kind, name, phase.started(), phase.ended())
                .with("pintail.reason", phase.reason());
    }

    /** Another job may have asked for the executor first, so only this job's part of the wait shows. */
    Step start(ExecutorStatus executor) {
        Instant from = executor.requested().isBefore(job.submitted()) ? job.submitted() : executor.requested();
        return step("/" + executor.id(), Span.Kind.EXECUTOR_START, "start " + executor.id(), from, executor.ready())
                .in(executor.id())
                .with("pintail.cores", executor.size().cores())
                .with("pintail.memory.bytes", executor.size().memory().bytes());
    }

    Step stage(StageDetail stage) {
        StageStatus status = stage.status();
        String place = "/stage/" + status.id();
        Step queue = step(place + "/queue", Span.Kind.QUEUE, "queued", stage.planned(), stage.started());
        Step step = step(place, Span.Kind.STAGE, "stage " + status.id(), stage.planned(), stage.ended())
                .with("pintail.stage.id", status.id())
                .with("pintail.stage.description", status.description())
                .with("pintail.tasks", status.tasks());
        return withWork(step, status.rows(), status.metrics()).add(queue);
    }

    Step task(AttemptStatus attempt) {
        AttemptId id = attempt.id();
        String name = "task " + id.task() + (id.retry() == 0 ? "" : ", retry " + id.retry());
        Step step = step("/" + id, Span.Kind.TASK, name, attempt.started(), attempt.ended())
                .in(attempt.executor())
                .with("pintail.task.id", id.toString())
                .with("pintail.cores", attempt.cores())
                .with("pintail.memory.bytes", attempt.memory().bytes())
                .endedBy(attempt.failure());
        for (Activity activity : attempt.activities()) {
            String place = "/" + id + "/" + step.children().size();
            Instant end = activity.start().plus(activity.time());
            step.add(step(place, Span.Kind.REQUEST, activity.name(), activity.start(), end)
                    .in(attempt.executor())
                    .with("pintail.target", activity.target())
                    .with("pintail.bytes", activity.bytes().bytes())
                    .failed(activity.error()));
        }
        return withWork(step, attempt.rows(), attempt.metrics());
    }

    /** A step with no end of its own lasts as long as the job. */
    private Step step(String place, Span.Kind kind, String name, Instant start, @Nullable Instant end) {
        return new Step(job.id() + place, kind, name, start, end == null ? job.ended() : end)
                .with("pintail.job.id", job.id());
    }

    private static Step withWork(Step step, long rows, Metrics metrics) {
        return step.with("pintail.rows", rows)
                .with("pintail.memory.peak_bytes", metrics.peakMemory().bytes())
                .with("pintail.storage.bytes", metrics.storageBytes().bytes())
                .with("pintail.shuffle.bytes", metrics.shuffleBytes().bytes())
                .with("pintail.spilled.bytes", metrics.spilledBytes().bytes());
    }
}
