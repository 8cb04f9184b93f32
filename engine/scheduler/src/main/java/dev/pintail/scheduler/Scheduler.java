package dev.pintail.scheduler;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.stage.Stage;
import dev.pintail.protocol.task.AttemptId;
import dev.pintail.protocol.task.FromExecutor;
import dev.pintail.protocol.task.Metrics;
import dev.pintail.protocol.task.ToExecutor;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The state machine that shares a pool among jobs. It does no I/O and is not thread-safe: one thread gives it events
 * and carries out its commands. The same events at the same times always give the same commands.
 */
public final class Scheduler {
    private final Timeouts timeouts;
    private final InstantSource clock;
    private final List<Command> commands = new ArrayList<>();
    private final Map<String, Job> jobs = new HashMap<>();
    private final Fleet fleet = new Fleet(commands::add);
    private final AdmissionPolicy admission = new AdmissionPolicy();
    private final LocalityPolicy locality = new LocalityPolicy();
    private final PlacementPolicy placement = new PlacementPolicy();
    private final ScalingPolicy scaling;

    public Scheduler(Timeouts timeouts, InstantSource clock) {
        this.timeouts = timeouts;
        this.clock = clock;
        this.scaling = new ScalingPolicy(fleet, timeouts);
    }

    /** Takes in an event and returns what must be done about it. */
    public List<Command> handle(Event event) {
        apply(event);
        Instant now = clock.instant();
        enforceStartDeadline(now);
        settleStoppingJobs(now);
        runActiveJobs(now);
        List<Command> decided = List.copyOf(commands);
        commands.clear();
        return decided;
    }

    /** When {@link Event.DeadlineReached} is due, unless another event comes first. Ask again after each event. */
    public Optional<Instant> nextDeadline() {
        return Stream.of(
                        scaling.idleDeadline().stream(),
                        fleet.starting().stream().map(Executor::startDeadline),
                        admission.admitted().stream().flatMap(job -> job.cancelDeadline().stream()))
                .flatMap(deadlines -> deadlines)
                .min(Comparator.naturalOrder());
    }

    private void apply(Event event) {
        switch (event) {
            case Event.OpenJob(String id, Allocation allocation) -> open(id, allocation);
            case Event.SubmitStage(String id, Stage stage) -> job(id).ifPresent(job -> job.submit(stage));
            case Event.CloseJob(String id) -> job(id).ifPresent(this::close);
            case Event.ExecutorReported(String id, FromExecutor report) ->
                fleet.find(id).ifPresent(executor -> reported(executor, report));
            case Event.ExecutorExited(String id, Failure reason) ->
                fleet.find(id).ifPresent(executor -> exited(executor, reason));
            case Event.DeadlineReached() -> {
                // Deadlines are checked after every event.
            }
        }
    }

    private Optional<Job> job(String id) {
        return Optional.ofNullable(jobs.get(id));
    }

    private void open(String id, Allocation allocation) {
        Job job = new Job(id, allocation, locality, () -> clock.instant().plus(timeouts.cancel()), commands::add);
        jobs.put(id, job);
        admission.add(job);
    }

    private void close(Job job) {
        job.close();
        if (job.isOver()) {
            forget(job);
        }
    }

    private void forget(Job job) {
        fleet.all().forEach(executor -> executor.send(new ToExecutor.ReleaseJob(job.id())));
        jobs.remove(job.id());
        admission.remove(job);
        commands.add(new Command.JobClosed(job.id()));
    }

    private void reported(Executor executor, FromExecutor report) {
        switch (report) {
            case FromExecutor.Ready ready -> executor.ready(ready.address());
            case FromExecutor.TaskPrinted printed -> {
                if (executor.runs(printed.id())) {
                    commands.add(new Command.Printed(printed.id().job(), printed));
                }
            }
            case FromExecutor.Leaving _, FromExecutor.Spooled _, FromExecutor.SpoolFailed _ -> {}
            case FromExecutor.TaskSucceeded(AttemptId id, Product product, Metrics metrics, var _) ->
                executor.end(id).ifPresent(attempt -> owner(attempt).succeeded(attempt, product, metrics));
            case FromExecutor.TaskFailed(AttemptId id, Failure failure, var _) ->
                executor.end(id).ifPresent(attempt -> owner(attempt).failed(attempt, failure));
        }
    }

    /** A job is not forgotten while it has an attempt. */
    private Job owner(Attempt attempt) {
        return job(attempt.id().job()).orElseThrow();
    }

    private void exited(Executor executor, Failure reason) {
        boolean expected = executor.isStopping();
        fleet.remove(executor);
        for (Job job : admission.admitted()) {
            if (!expected) {
                job.executorDied(reason);
            }
            job.abandon(executor, reason);
        }
    }

    private void enforceStartDeadline(Instant now) {
        for (Executor executor : fleet.starting()) {
            if (!now.isBefore(executor.startDeadline())) {
                executor.stop();
                Failure failure = new Failure(
                        ErrorCode.EXECUTOR_LOST,
                        "Executor %s was not ready %s s after it was started"
                                .formatted(executor.id(), timeouts.start().toSeconds()));
                admission.admitted().forEach(job -> job.fail(failure));
            }
        }
    }

    private void settleStoppingJobs(Instant now) {
        for (Job job : admission.admitted()) {
            job.enforceCancelDeadline(now);
            if (job.isOver()) {
                forget(job);
            }
        }
    }

    private void runActiveJobs(Instant now) {
        List<Job> active = admission.admitted().stream().filter(Job::isActive).toList();
        if (active.isEmpty()) {
            scaling.idle(now);
            return;
        }
        Allocation allocation = active.getFirst().allocation();
        scaling.provide(allocation, now);
        // Were the first executor to be ready given work, it could finish a small job before the others took part.
        if (fleet.isReady(allocation)) {
            placement.place(active, fleet.all());
        }
    }
}
