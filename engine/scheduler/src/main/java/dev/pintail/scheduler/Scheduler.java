package dev.pintail.scheduler;

import dev.pintail.protocol.cluster.ClusterStatus;
import dev.pintail.protocol.cluster.ExecutorStatus.State;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.job.Phase;
import dev.pintail.protocol.stage.Stage;
import dev.pintail.protocol.task.AttemptId;
import dev.pintail.protocol.task.FromExecutor;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The state machine that shares a pool among jobs. It does no I/O and is not thread-safe: one thread gives it events
 * and carries out its commands. The same events at the same times always give the same commands.
 */
public final class Scheduler {
    /** Tasks end too often to weigh every job's needs each time, and a slow one reports nothing at all. */
    private static final Duration REVIEW_INTERVAL = Duration.ofMillis(250);

    private final Capacity capacity;
    private final InstantSource clock;
    private final Context context;
    private final Fleet fleet;
    private final Autoscaler autoscaler;
    private final PlacementPolicy placement;
    private final LocalityPolicy locality = new LocalityPolicy();
    /** Oldest first. */
    private final Map<String, Job> jobs = new LinkedHashMap<>();

    private @Nullable Instant nextReview;

    /** Give it {@link Event.DeadlineReached} first, so that it fills the warm pool. */
    public Scheduler(Capacity capacity, Timeouts timeouts, InstantSource clock) {
        this.capacity = capacity;
        this.clock = clock;
        this.context = new Context(timeouts);
        this.fleet = new Fleet(context);
        this.autoscaler = new Autoscaler(fleet, capacity, context);
        this.placement = new PlacementPolicy(autoscaler::isSpare);
    }

    /** Takes in an event and returns what must be done about it. */
    public List<Command> handle(Event event) {
        return handle(List.of(event));
    }

    /**
     * Takes in events in order, and then places tasks and scales once for them all. That is the part whose cost grows with
     * the jobs and executors, so the further the scheduler falls behind, the less each event costs.
     */
    public List<Command> handle(List<Event> events) {
        return context.at(clock.instant(), () -> {
            boolean due = nextReview == null || context.hasCome(nextReview);
            for (Event event : events) {
                apply(event);
                if (!isRoutine(event)) {
                    due = true;
                    settle();
                }
            }
            settle();
            if (due) {
                activeJobs().forEach(Job::speculate);
                autoscaler.scale(needs(), floors());
                settle();
            }
            placement.place(activeJobs(), fleet.in(State.READY));
            if (due) {
                List<Job> active = activeJobs();
                active.forEach(job -> job.waitsFor(obstacle(job, active.size() - 1)));
                nextReview = jobs.isEmpty() ? null : context.after(REVIEW_INTERVAL);
            }
        });
    }

    /** When {@link Event.DeadlineReached} is due, unless another event comes first. Ask again after each event. */
    public Optional<Instant> nextDeadline() {
        return Stream.of(
                        Stream.ofNullable(nextReview),
                        autoscaler.nextDeadline().stream(),
                        fleet.all().stream()
                                .map(Executor::nextDeadline)
                                .min(Comparator.naturalOrder())
                                .filter(Instant.MAX::isAfter)
                                .stream())
                .flatMap(deadlines -> deadlines)
                .min(Comparator.naturalOrder());
    }

    /** How things stood after the last event. */
    public ClusterStatus status() {
        return new ClusterStatus(
                capacity.limit(),
                capacity.classes(),
                ScalingPolicy.demand(needs().values()),
                activeJobs().stream().mapToInt(Job::waitingTasks).sum(),
                fleet.all().stream().map(Executor::status).toList());
    }

    /** Draws the consequences of what has happened, and of the deadlines that have come. */
    private void settle() {
        for (Executor executor : fleet.unsteady()) {
            enforceStartDeadline(executor);
            executor.overdue().ifPresent(reason -> exited(executor, reason));
        }
        advanceExecutors();
        jobs.values().forEach(Job::settle);
        jobs.values().stream().filter(Job::isOver).toList().forEach(this::forget);
    }

    private void apply(Event event) {
        switch (event) {
            case Event.OpenJob opened -> jobs.put(opened.job(), new Job(opened, locality, context));
            case Event.SubmitStage(String id, Stage stage, List<Legacy> legacy) ->
                job(id).ifPresent(job -> job.submit(stage, legacy));
            case Event.CloseJob(String id) -> job(id).ifPresent(Job::close);
            case Event.DrainExecutor(String id) ->
                fleet.find(id).ifPresent(executor -> executor.drain("An operator asked for it"));
            case Event.ExecutorDelayed(String id, String reason) ->
                fleet.find(id).ifPresent(executor -> executor.delayed(reason));
            case Event.ExecutorReported(String id, FromExecutor report) ->
                fleet.find(id).ifPresent(executor -> reported(executor, report));
            case Event.ExecutorDisconnected(String id) -> fleet.find(id).ifPresent(Executor::disconnected);
            case Event.ExecutorExited(String id, Failure reason) ->
                fleet.find(id).ifPresent(executor -> exited(executor, reason));
            case Event.DeadlineReached() -> {
                // Deadlines are checked after every event.
            }
        }
    }

    private static boolean isRoutine(Event event) {
        return event instanceof Event.ExecutorReported(String _, FromExecutor report)
                && (report instanceof FromExecutor.TaskSucceeded
                        || report instanceof FromExecutor.TaskPrinted
                        || report instanceof FromExecutor.Pong);
    }

    private void reported(Executor executor, FromExecutor report) {
        switch (report) {
            case FromExecutor.Ready ready -> ready(executor, ready.address());
            case FromExecutor.Leaving _ -> executor.leaving();
            case FromExecutor.Pong pong ->
                executor.pulse().heard(pong).forEach(attempt -> missReport(executor, attempt));
            case FromExecutor.TaskPrinted printed ->
                executor.room()
                        .find(printed.id())
                        .ifPresent(_ ->
                                context.order(new Command.Printed(printed.id().job(), printed)));
            case FromExecutor.TaskSucceeded success ->
                executor.room()
                        .find(success.id())
                        .ifPresent(attempt -> owner(attempt).succeeded(attempt, success));
            case FromExecutor.TaskFailed failure ->
                executor.room()
                        .find(failure.id())
                        .ifPresent(attempt -> owner(attempt).failed(attempt, failure));
            case FromExecutor.Spooled(AttemptId output, String address) -> {
                if (executor.letGo(output)) {
                    job(output.job()).ifPresent(job -> job.spooled(output, address));
                }
            }
            // It will be lost with the executor, and then be made again if it is needed.
            case FromExecutor.SpoolFailed failure -> executor.letGo(failure.id());
        }
    }

    /** The executor knows nothing of an attempt that it was to run or to spool, so a message has gone astray. */
    private void missReport(Executor executor, AttemptId id) {
        Failure failure = new Failure(ErrorCode.EXECUTOR_LOST, "Executor " + executor.id() + " never reported on it");
        reported(
                executor,
                executor.room().find(id).isPresent()
                        ? new FromExecutor.TaskFailed(id, failure)
                        : new FromExecutor.SpoolFailed(id, failure));
    }

    private void ready(Executor executor, String address) {
        if (executor.is(State.STARTING)) {
            executor.ready(address);
            autoscaler.started(executor);
            activeJobs().stream()
                    .filter(job -> job.wants().next().equals(executor.kind()))
                    .forEach(job -> context.order(new Command.ExecutorStarted(job.id(), executor.status())));
        }
    }

    private void exited(Executor executor, Failure account) {
        List<Attempt> attempts = List.copyOf(executor.room().attempts());
        Failure reason = executor.exited(account);
        fleet.remove(executor);
        if (!executor.exitExpected()) {
            if (!executor.wasEverReady()) {
                autoscaler.failedToStart(executor, reason);
            }
            // Tasks that were killed for their memory get more each time, so that comes to an end without being
            // counted.
            if (reason.code() != ErrorCode.OUT_OF_MEMORY || attempts.isEmpty()) {
                activeJobs().stream()
                        .filter(job -> job.attemptsOn(executor) > 0 || isStranded(job, executor))
                        .forEach(job -> job.executorDied(executor, reason));
            }
        }
        jobs.values().forEach(job -> job.loseOutput(executor));
        attempts.forEach(attempt -> owner(attempt).failed(attempt, new FromExecutor.TaskFailed(attempt.id(), reason)));
    }

    private void enforceStartDeadline(Executor executor) {
        if (executor.startDeadline().filter(context::hasCome).isPresent()) {
            Failure failure = new Failure(
                    ErrorCode.EXECUTOR_LOST,
                    "Executor %s was not ready %s s after it was started%s"
                            .formatted(
                                    executor.id(),
                                    context.timeouts().start().toSeconds(),
                                    executor.delay().map(": "::concat).orElse("")));
            executor.stop(failure.message());
            activeJobs().stream().filter(job -> isStranded(job, executor)).forEach(job -> job.fail(failure));
        }
    }

    private boolean isStranded(Job job, Executor executor) {
        return job.isCountingOn(executor.kind(), fleet.in(State.READY));
    }

    private void advanceExecutors() {
        for (Executor executor : fleet.unsteady()) {
            executor.advance(fleet::isBeingRead);
            if (executor.is(State.STOPPING)) {
                jobs.values().forEach(job -> job.loseOutput(executor));
            }
        }
    }

    private void forget(Job job) {
        job.wants().ofTenant(fleet.all()).forEach(executor -> executor.release(job.id()));
        jobs.remove(job.id());
        context.catchUp();
        context.order(new Command.JobClosed(job.id()));
    }

    /** Why a job's tasks wait, unless it is only for its own tasks or for an executor that is on its way. */
    private Optional<String> obstacle(Job job, int otherJobs) {
        if (job.waitingTasks() == 0) {
            return Optional.empty();
        }
        Kind kind = job.wants().next();
        Optional<String> delay =
                autoscaler.obstacle(kind).map(reason -> "Waiting for an executor of " + kind.size() + ": " + reason);
        if (delay.isPresent()
                || job.memoryInUse() > 0
                || otherJobs == 0
                || fleet.in(State.STARTING).stream().map(Executor::kind).anyMatch(kind::equals)) {
            return delay;
        }
        String limit = autoscaler.isOverQuota(kind)
                ? "the tenant's quota of " + capacity.memory(kind.tenant())
                : "the limit of " + capacity.limit();
        return Optional.of(Phase.BEHIND_OTHER_JOBS + ", which have all the executors that " + limit + " allows");
    }

    private SequencedMap<String, List<Need>> needs() {
        SequencedMap<String, List<Need>> needs = new LinkedHashMap<>();
        activeJobs().forEach(job -> needs.put(job.id(), job.wants().needs()));
        return needs;
    }

    /**
     * One more executor than there is, for each stalled job. Needs add up as if tasks could be packed perfectly, but a
     * long task cannot be moved out of the room that a large one waits for.
     */
    private List<ScalingPolicy.Floor> floors() {
        List<Executor> ready = fleet.in(State.READY);
        return activeJobs().stream()
                .filter(job -> job.isStalled(ready))
                .map(job -> new ScalingPolicy.Floor(
                        job.wants().next(),
                        Collections.frequency(
                                        ready.stream().map(Executor::kind).toList(),
                                        job.wants().next())
                                + 1,
                        "Job " + job.id() + " has a task that no executor has room for"))
                .toList();
    }

    private List<Job> activeJobs() {
        return jobs.values().stream().filter(Job::isActive).toList();
    }

    private Optional<Job> job(String id) {
        return Optional.ofNullable(jobs.get(id));
    }

    /** A job is not forgotten while it has an attempt. */
    private Job owner(Attempt attempt) {
        return job(attempt.id().job()).orElseThrow();
    }
}
