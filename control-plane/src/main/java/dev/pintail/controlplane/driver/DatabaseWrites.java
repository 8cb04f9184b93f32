package dev.pintail.controlplane.driver;

import dev.pintail.connectors.format.Probe;
import dev.pintail.connectors.jdbc.JdbcWrite;
import dev.pintail.controlplane.cluster.JobRun;
import dev.pintail.controlplane.cluster.RunListener;
import dev.pintail.controlplane.job.Driver.Completion;
import dev.pintail.controlplane.job.Progress;
import dev.pintail.controlplane.store.JobStore;
import dev.pintail.planner.Plan;
import dev.pintail.protocol.dag.Sink;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.job.Outcome;
import dev.pintail.protocol.stage.Demand;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.stage.Stage;
import dev.pintail.protocol.table.Jdbc;
import dev.pintail.storage.dataset.Decision;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Takes a job through the steps of a {@link JdbcWrite}. The user's database decides whether the write landed, and keeps
 * the receipt until this service's database has it too.
 *
 * @param tablesChanged is run once a table may have changed
 */
record DatabaseWrites(Runs runs, JobStore store, Runnable tablesChanged) {
    static boolean isAmong(List<Plan.Target> targets) {
        return targets.stream()
                .anyMatch(target -> target.sink() instanceof Sink.Write write
                        && write.format().equalsIgnoreCase(Jdbc.FORMAT));
    }

    Completion write(List<Plan.Target> targets, Stages stages) throws Exception {
        if (targets.size() > 1) {
            throw new PintailException(
                    ErrorCode.UNSUPPORTED,
                    "A job that writes with JDBC can have no other output, since they could not land together");
        }
        Progress progress = stages.progress();
        JdbcWrite write = JdbcWrite.of(
                progress.status().id(),
                progress.resumptions(),
                (Sink.Write) targets.getFirst().sink(),
                targets.getFirst().schema());
        long written = land(write, stages);
        tablesChanged.run();
        Completion completion = Completion.of(new Outcome.Written(write.table(), 0, written))
                .withStages(progress.status().stages());
        store.setPendingOutput(
                write.job(),
                Commits.Pending.of(write.turn(), List.of(), null)
                        .with(new Commits.Decided(new Decision(List.of()), completion)));
        try {
            write.forget(aside("forget", progress));
        } catch (PintailException e) {
            progress.note("The empty staging table could not be dropped: " + e.getMessage());
        }
        return completion;
    }

    /** As {@link Driver#inDoubt}. */
    Optional<String> inDoubt(String job) {
        return store.pendingOutput(job, Commits.Pending.class).map(Commits.Pending::publishing);
    }

    private long land(JdbcWrite write, Stages stages) throws Exception {
        Progress progress = stages.progress();

        try (JobRun run = stages.run()) {
            OptionalLong done = progress.stoppable(
                    () -> write.begin(on(run, stages.planning().nextStageId(), "prepare " + write.table())));
            if (done.isPresent()) {
                return done.getAsLong();
            }
            Product loaded = Objects.requireNonNull(
                    stages.runTo(List.of(Optional.of(write.output()))).get(write.output()));
            progress.committing(write.table());
            store.setPendingOutput(write.job(), Commits.Pending.publishingTo(write.table()));
            return progress.stoppable(() -> write.publish(loaded, aside("publish", progress)));
        } catch (Exception thrown) {
            return abandon(write, progress).orElseThrow(() -> thrown);
        }
    }

    /** The rows written, if the database says that they landed. Only its answer ends a doubt. */
    private OptionalLong abandon(JdbcWrite write, Progress progress) {
        OptionalLong written;
        try {
            written = write.abandon(aside("abandon", progress));
        } catch (PintailException unanswered) {
            return OptionalLong.empty();
        }
        if (written.isEmpty()) {
            store.clearPendingOutput(write.job());
        }
        return written;
    }

    /** Runs a stage outside the job's own run, which has been closed so that no task loads any more. */
    private Probe aside(String step, Progress progress) {
        return (fragment, tasks) -> {
            String name = progress.status().id() + "-" + step;
            try (JobRun run = runs.open(
                    name, progress.resumptions(), progress.tenant(), JobSettings.DEFAULT, new RunListener() {})) {
                return on(run, 1, step).run(fragment, tasks);
            }
        };
    }

    private static Probe on(JobRun run, int stage, String description) {
        return (fragment, tasks) -> {
            run.submit(new Stage(stage, description, fragment, tasks, Demand.LEAST));
            try {
                return run.awaitFinished().product().answer();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new PintailException(ErrorCode.CANCELLED, "The job was stopped", e);
            }
        };
    }
}
