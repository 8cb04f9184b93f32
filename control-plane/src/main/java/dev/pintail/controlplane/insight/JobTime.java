package dev.pintail.controlplane.insight;

import dev.pintail.protocol.job.JobDetail;
import dev.pintail.protocol.job.Phase;
import dev.pintail.protocol.job.StageDetail;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a job's time went.
 *
 * @param end when the job ended, or now
 */
record JobTime(JobDetail job, Instant end) {
    Duration total() {
        return since(job.status().submitted(), null).length();
    }

    /** From the start of the stage's first attempt to the end of its last. */
    Stretches running(StageDetail stage) {
        return stage.started() == null ? Stretches.NONE : since(stage.started(), stage.ended());
    }

    /** When the job had a stage to start, and none that had started. */
    Stretches stalled() {
        Stretches queued = Stretches.union(job.stages().stream()
                .map(stage -> since(stage.planned(), stage.started() == null ? stage.ended() : stage.started())));
        return queued.without(Stretches.union(job.stages().stream().map(this::running)));
    }

    Stretches planning() {
        return Stretches.union(phases(Phase.Kind.PLANNING).map(this::of));
    }

    Stream<Phase> phases(Phase.Kind kind) {
        return job.phases().stream().filter(phase -> phase.kind() == kind);
    }

    Stretches of(Phase phase) {
        return since(phase.started(), phase.ended());
    }

    String describe(Duration part) {
        return Words.time(part) + " of the job's " + Words.time(total());
    }

    String describe(StageDetail stage) {
        return "Stage " + stage.status().id() + " took "
                + describe(running(stage).length()) + ".";
    }

    private Stretches since(Instant from, @Nullable Instant to) {
        return Stretches.between(from, Objects.requireNonNullElse(to, end));
    }
}
