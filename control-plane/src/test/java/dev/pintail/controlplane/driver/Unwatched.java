package dev.pintail.controlplane.driver;

import dev.pintail.controlplane.job.Progress;
import dev.pintail.controlplane.store.Snapshot;
import dev.pintail.controlplane.tenant.Tenant;
import dev.pintail.protocol.cluster.ExecutorStatus;
import dev.pintail.protocol.job.AttemptStatus;
import dev.pintail.protocol.job.JobDetail;
import dev.pintail.protocol.job.JobState;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.protocol.job.StageStatus;
import dev.pintail.protocol.stage.Stage;
import dev.pintail.protocol.task.Metrics;
import dev.pintail.protocol.task.Tally;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The progress of a job that nobody follows or stops. A test may act on its notes. */
record Unwatched(Consumer<String> notes) implements Progress {
    static final String JOB = "job1";
    static final StageStatus STAGE = new StageStatus(
            1,
            "files",
            List.of(),
            1,
            0,
            1,
            List.of(),
            7,
            Metrics.NONE.withAccumulators(Map.of("seen", new Tally(7, 7, 0))));

    @Override
    public JobStatus status() {
        return new JobStatus(
                JOB, "", JobState.RUNNING, Instant.EPOCH, null, List.of(STAGE), STAGE.metrics(), null, null, null);
    }

    @Override
    public Tenant tenant() {
        return Tenant.DEFAULT;
    }

    @Override
    public int resumptions() {
        return 0;
    }

    @Override
    public JobDetail detail() {
        return Snapshot.of(status()).detail();
    }

    @Override
    public void planned() {}

    @Override
    public void committing(String folder) {
        note("Committing to " + folder);
    }

    @Override
    public void stageChanged(StageStatus stage) {}

    @Override
    public void stagePlanned(Stage stage) {}

    @Override
    public void attemptChanged(AttemptStatus attempt) {}

    @Override
    public void executorStarted(ExecutorStatus executor) {}

    @Override
    public void waiting(@Nullable String reason) {
        Optional.ofNullable(reason).ifPresent(this::note);
    }

    @Override
    public void printed(String source, String text) {}

    @Override
    public void note(String message) {
        notes.accept(message);
    }

    @Override
    public <T> T stoppable(Callable<T> work) throws Exception {
        return work.call();
    }
}
