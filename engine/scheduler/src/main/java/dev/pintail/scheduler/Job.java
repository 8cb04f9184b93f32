package dev.pintail.scheduler;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.stage.Stage;
import dev.pintail.protocol.task.Metrics;
import dev.pintail.protocol.task.ToExecutor;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An open job: its stages and its attempts. It is active until it fails or is closed, and then only winds down. */
final class Job {
    private final String id;
    private final Allocation allocation;
    private final LocalityPolicy locality;
    private final Supplier<Instant> newCancelDeadline;
    private final Consumer<Command> commands;
    private final Map<Integer, StageState> stages = new HashMap<>();
    private final List<RunningStage> running = new ArrayList<>();
    private final Set<Attempt> attempts = new LinkedHashSet<>();
    private final Map<String, Integer> attemptsByExecutor = new HashMap<>();
    private boolean active = true;
    private boolean closed;
    private @Nullable Instant cancelDeadline;
    private int coresInUse;
    private long lastTurn;
    private int deaths;

    Job(
            String id,
            Allocation allocation,
            LocalityPolicy locality,
            Supplier<Instant> newCancelDeadline,
            Consumer<Command> commands) {
        this.id = id;
        this.allocation = allocation;
        this.locality = locality;
        this.newCancelDeadline = newCancelDeadline;
        this.commands = commands;
    }

    String id() {
        return id;
    }

    Allocation allocation() {
        return allocation;
    }

    boolean isActive() {
        return active;
    }

    /** Whether the driver has closed it and its last attempt has ended. */
    boolean isOver() {
        return closed && attempts.isEmpty();
    }

    int coresInUse() {
        return coresInUse;
    }

    long lastTurn() {
        return lastTurn;
    }

    /** How many attempts it has ever started there. */
    int attemptsOn(Executor executor) {
        return attemptsByExecutor.getOrDefault(executor.id(), 0);
    }

    Optional<Instant> cancelDeadline() {
        return attempts.isEmpty() ? Optional.empty() : Optional.ofNullable(cancelDeadline);
    }

    /** The oldest stage that has a task waiting. */
    Optional<RunningStage> nextStage() {
        return running.stream().filter(RunningStage::hasWaitingTask).findFirst();
    }

    void submit(Stage stage) {
        if (!active) {
            return;
        }
        try {
            RunningStage accepted =
                    new RunningStage(id, stage, ShuffleInputs.resolve(stage, stages), allocation.size(), locality);
            stages.put(stage.id(), accepted);
            running.add(accepted);
            report(accepted);
        } catch (PintailException refused) {
            fail(refused.failure());
        }
    }

    void start(RunningStage stage, Executor executor, long turn) {
        Attempt attempt = stage.start(executor);
        attempts.add(attempt);
        attemptsByExecutor.merge(executor.id(), 1, Integer::sum);
        coresInUse += attempt.grant().cores();
        lastTurn = turn;
        report(stage);
    }

    void succeeded(Attempt attempt, Product product, Metrics metrics) {
        RunningStage stage = attempt.stage();
        if (!stage.accepts(product)) {
            failed(attempt, new Failure(ErrorCode.INTERNAL_ERROR, attempt.id() + " reported the wrong partitions"));
            return;
        }
        end(attempt);
        stage.win(attempt, product, metrics);
        report(stage);
        if (active && stage.isComplete()) {
            running.remove(stage);
            stages.put(stage.id(), new StageState.Finished(stage.shuffle()));
            commands.accept(new Command.StageFinished(id, stage.id(), stage.product()));
        }
    }

    void failed(Attempt attempt, Failure failure) {
        end(attempt);
        report(attempt.stage());
        switch (RetryPolicy.judge(attempt, failure)) {
            case RetryPolicy.Retry(Grant grant) -> attempt.stage().retry(attempt.id(), grant);
            case RetryPolicy.GiveUp(Failure last) -> fail(last);
        }
    }

    /** Counts an exit that the scheduler did not ask for. */
    void executorDied(Failure reason) {
        RetryPolicy.judgeDeaths(++deaths, reason).ifPresent(this::fail);
    }

    /** Writes off the attempts and the shuffle output of an executor that has exited. */
    void abandon(Executor executor, Failure reason) {
        stages.replaceAll((stage, state) -> state.without(executor, reason));
        for (RunningStage stage : running) {
            stage.inputs().stream()
                    .map(stages::get)
                    .flatMap(
                            input -> input instanceof StageState.Lost lost ? Stream.of(lost.failure()) : Stream.empty())
                    .findFirst()
                    .ifPresent(this::fail);
            report(stage);
        }
        for (Attempt attempt : List.copyOf(attempts)) {
            if (attempt.executor().equals(executor)) {
                failed(attempt, reason);
            }
        }
    }

    /** Does nothing if the job has already failed or been closed. */
    void fail(Failure failure) {
        if (active) {
            commands.accept(new Command.JobFailed(id, failure));
            cancelAttempts();
        }
    }

    void close() {
        closed = true;
        if (active) {
            cancelAttempts();
        }
    }

    /** An attempt that ignores its cancellation can be stopped only by stopping its process. */
    void enforceCancelDeadline(Instant now) {
        if (cancelDeadline != null && !now.isBefore(cancelDeadline)) {
            cancelDeadline = null;
            attempts.forEach(attempt -> attempt.executor().stop());
        }
    }

    private void cancelAttempts() {
        active = false;
        cancelDeadline = newCancelDeadline.get();
        attempts.forEach(attempt -> attempt.executor().send(new ToExecutor.CancelTask(attempt.id())));
    }

    private void end(Attempt attempt) {
        attempts.remove(attempt);
        coresInUse -= attempt.grant().cores();
        attempt.stage().end();
    }

    private void report(RunningStage stage) {
        commands.accept(new Command.StageChanged(id, stage.status()));
    }
}
