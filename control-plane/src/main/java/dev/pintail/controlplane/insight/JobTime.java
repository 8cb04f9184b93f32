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

    /** From the start of the stage's first attempt to the end of its last, less its pauses. */
    Stretches running(StageDetail stage) {
        Stretches paused = Stretches.union(stage.pauses().stream().map(pause -> since(pause.from(), pause.to())));
        return stage.started() == null
                ? Stretches.NONE
                : since(stage.started(), stage.ended()).without(paused);
    }

    /** When any of its stages was running. */
    Stretches running() {
        return Stretches.union(job.stages().stream().map(this::running));
    }

    /** When the job had a stage to start or to go on with, and none that was running. */
    Stretches stalled() {
        return Stretches.union(job.stages().stream().map(stage -> since(stage.planned(), stage.ended())))
                .without(running());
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
