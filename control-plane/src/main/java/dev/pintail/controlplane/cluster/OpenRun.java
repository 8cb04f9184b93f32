package dev.pintail.controlplane.cluster;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.job.StageStatus;
import dev.pintail.protocol.stage.Stage;
import dev.pintail.protocol.task.ExecutorSize;
import dev.pintail.protocol.task.FromExecutor;
import dev.pintail.scheduler.Allocation;
import dev.pintail.scheduler.Command;
import dev.pintail.scheduler.Event;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Where a job's driver, which blocks, meets the scheduler's thread, which must not. */
final class OpenRun implements JobRun {
    private static final Logger LOG = Logger.getLogger(OpenRun.class);

    private final String job;
    private final Allocation allocation;
    private final Consumer<StageStatus> progress;
    private final Consumer<FromExecutor.TaskPrinted> printed;
    private final Consumer<Event> scheduler;
    private final CompletableFuture<Void> closed = new CompletableFuture<>();
    private final Deque<FinishedStage> finished = new ArrayDeque<>();
    private @Nullable Failure failure;
    private int outstanding;

    OpenRun(
            String job,
            Allocation allocation,
            Consumer<StageStatus> progress,
            Consumer<FromExecutor.TaskPrinted> printed,
            Consumer<Event> scheduler) {
        this.job = job;
        this.allocation = allocation;
        this.progress = progress;
        this.printed = printed;
        this.scheduler = scheduler;
    }

    @Override
    public int executors() {
        return allocation.executors();
    }

    @Override
    public ExecutorSize executorSize() {
        return allocation.size();
    }

    @Override
    public int cores() {
        return allocation.cores();
    }

    @Override
    public synchronized void submit(Stage stage) {
        if (failure == null) {
            outstanding++;
            scheduler.accept(new Event.SubmitStage(job, stage));
        }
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
            case Command.StageChanged changed -> report(progress, changed.status());
            case Command.Printed output -> report(printed, output.lines());
            case Command.StageFinished stage -> finish(new FinishedStage(stage.stage(), stage.product()));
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
    private <T> void report(Consumer<T> listener, T news) {
        try {
            listener.accept(news);
        } catch (RuntimeException e) {
            LOG.errorf(e, "Could not report the progress of job %s", job);
            fail(Failure.of(e));
        }
    }

    private synchronized void finish(FinishedStage stage) {
        finished.add(stage);
        notifyAll();
    }

    private synchronized void fail(Failure reason) {
        if (failure == null) {
            failure = reason;
            notifyAll();
        }
    }
}
