package dev.pintail.controlplane.cluster;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.stage.Stage;
import dev.pintail.protocol.task.Offer;
import dev.pintail.scheduler.Command;
import dev.pintail.scheduler.Event;
import dev.pintail.scheduler.Legacy;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Where a job's driver, which blocks, meets the scheduler's thread, which must not. */
final class OpenRun implements JobRun {
    private static final Logger LOG = Logger.getLogger(OpenRun.class);

    private final String job;
    private final List<Offer> offers;
    private final RunListener listener;
    private final Consumer<Event> scheduler;
    private final CompletableFuture<Void> closed = new CompletableFuture<>();
    private final Deque<FinishedStage> finished = new ArrayDeque<>();
    private final Set<Integer> redone = new HashSet<>();
    private @Nullable Failure failure;
    private int outstanding;

    OpenRun(String job, List<Offer> offers, RunListener listener, Consumer<Event> scheduler) {
        this.job = job;
        this.offers = offers;
        this.listener = listener;
        this.scheduler = scheduler;
    }

    @Override
    public List<Offer> offers() {
        return offers;
    }

    @Override
    public synchronized void submit(Stage stage, List<Legacy> legacy) {
        if (failure == null) {
            outstanding++;
            scheduler.accept(new Event.SubmitStage(job, stage, legacy));
        }
    }

    @Override
    public synchronized boolean isRedoing() {
        return !redone.isEmpty();
    }

    @Override
    public synchronized FinishedStage awaitFinished() throws InterruptedException {
        while (failure == null && finished.isEmpty()) {
            if (outstanding == 0) {
                throw new IllegalStateException("Job " + job + " has no stage to wait for");
            }
            wait();
        }
        if (failure != null) {
            throw new PintailException(failure);
        }
        outstanding--;
        redone.remove(finished.getFirst().id());
        return finished.removeFirst();
    }

    @Override
    public void close() {
        fail(new Failure(ErrorCode.CANCELLED, "The job was closed"));
        if (!closed.isDone()) {
            scheduler.accept(new Event.CloseJob(job));
            closed.join();
        }
    }

    void tell(Command.ToDriver news) {
        switch (news) {
            case Command.StageChanged changed -> report(listener::stageChanged, changed.status());
            case Command.AttemptChanged changed -> report(listener::attemptChanged, changed.status());
            case Command.Printed output -> report(listener::printed, output.lines());
            case Command.ExecutorStarted started -> report(listener::executorStarted, started.executor());
            case Command.Waiting waiting -> report(listener::waiting, waiting.reason());
            case Command.StageFinished stage ->
                finish(new FinishedStage(stage.stage(), stage.product(), stage.demand()));
            case Command.StageUndone undone -> undo(undone.stage());
            case Command.TaskWon won -> report(win -> listener.taskWon(won.stage(), win), won.win());
            case Command.JobFailed failed -> fail(failed.failure());
            case Command.JobClosed _ -> closed.complete(null);
        }
    }

    /** Ends the run when there is no longer a scheduler, nor any executor. */
    void abort(Failure reason) {
        fail(reason);
        closed.complete(null);
    }

    /** A listener runs on the thread that all jobs share, so a fault in it must end only its own. */
    private <T> void report(Consumer<T> method, T news) {
        try {
            method.accept(news);
        } catch (RuntimeException e) {
            LOG.errorf(e, "Could not report the progress of job %s", job);
            fail(Failure.of(e));
        }
    }

    private synchronized void finish(FinishedStage stage) {
        finished.add(stage);
        notifyAll();
    }

    private synchronized void undo(int stage) {
        if (!finished.removeIf(unheard -> unheard.id() == stage)) {
            redone.add(stage);
            outstanding++;
        }
    }

    private synchronized void fail(Failure reason) {
        if (failure == null) {
            failure = reason;
            notifyAll();
        }
    }
}
