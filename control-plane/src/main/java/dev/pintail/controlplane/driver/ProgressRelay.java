package dev.pintail.controlplane.driver;

import dev.pintail.controlplane.cluster.RunListener;
import dev.pintail.controlplane.job.Progress;
import dev.pintail.protocol.cluster.ExecutorStatus;
import dev.pintail.protocol.job.AttemptStatus;
import dev.pintail.protocol.job.StageStatus;
import dev.pintail.protocol.task.AttemptId;
import dev.pintail.protocol.task.FromExecutor;
import dev.pintail.scheduler.Win;
import java.util.Optional;

/** Passes what the scheduler says of a job on to the job's record. */
record ProgressRelay(Progress progress, Journal journal) implements RunListener {
    @Override
    public void stageChanged(StageStatus stage) {
        progress.stageChanged(stage);
    }

    @Override
    public void attemptChanged(AttemptStatus attempt) {
        progress.attemptChanged(attempt);
    }

    @Override
    public void taskWon(int stage, Win win) {
        journal.won(stage, win);
    }

    /** A retry prints its lines again, so it is told apart. */
    @Override
    public void printed(FromExecutor.TaskPrinted lines) {
        AttemptId id = lines.id();
        String retry = id.retry() == 0 ? "" : ", retry " + id.retry();
        progress.printed("stage " + id.stage() + ", task " + id.task() + retry, lines.text());
    }

    @Override
    public void executorStarted(ExecutorStatus executor) {
        progress.executorStarted(executor);
    }

    @Override
    public void waiting(Optional<String> reason) {
        progress.waiting(reason.orElse(null));
    }
}
