package dev.pintail.scheduler;

import dev.pintail.protocol.cluster.ExecutorStatus;
import dev.pintail.protocol.cluster.ExecutorStatus.State;
import dev.pintail.protocol.cluster.ScalingDecision;
import dev.pintail.protocol.cluster.ScalingDecision.Action;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.task.AttemptId;
import dev.pintail.protocol.task.ExecutorSize;
import dev.pintail.protocol.task.MemoryLayout;
import dev.pintail.protocol.task.ToExecutor;
import dev.pintail.protocol.type.DataSize;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One executor's life: it starts, takes tasks, is drained of them and of the outputs that only it has, and stops. */
final class Executor {
    /** How long an executor without a stream has to exit by itself, and so say why, before it is stopped. */
    private static final Duration EXIT_GRACE = Duration.ofSeconds(3);

    private static final BinaryOperator<Instant> EARLIER = BinaryOperator.minBy(Comparator.<Instant>naturalOrder());

    private final String id;
    private final Kind kind;
    private final Context context;
    private final Instant requested;
    private final Room room;
    private final Pulse pulse;
    private final Map<AttemptId, DataSize> held = new LinkedHashMap<>();
    /** When each attempt that was told to stop must have done so. */
    private final Map<AttemptId, Instant> cancelled = new LinkedHashMap<>();

    private State state = State.STARTING;
    private boolean exitExpected;
    private @Nullable Instant ready;
    private @Nullable String address;
    private @Nullable String delay;
    /** When its attempts must leave, if it is being terminated, or when it must have exited, if it is stopping. */
    private @Nullable Instant deadline;

    private boolean outOfTime;
    private boolean killed;

    /** Why the scheduler gave it up, which its exit status would not show. */
    private @Nullable Failure fenced;

    private boolean sharedAtExit;

    Executor(String id, Kind kind, String reason, Context context) {
        this.id = id;
        this.kind = kind;
        this.pulse = new Pulse(context);
        this.context = context;
        this.requested = context.now();
        this.room = new Room(size());
        record(Action.START, reason);
        context.order(new Command.StartExecutor(id, kind.tenant(), size()));
    }

    String id() {
        return id;
    }

    Kind kind() {
        return kind;
    }

    ExecutorSize size() {
        return kind.size();
    }

    Pulse pulse() {
        return pulse;
    }

    Instant requested() {
        return requested;
    }

    Room room() {
        return room;
    }

    boolean is(State other) {
        return state == other;
    }

    /** Whether it takes tasks, or will. */
    boolean isActive() {
        return is(State.STARTING) || is(State.READY);
    }

    /** Whether it hears orders and serves shuffles. */
    boolean isServing() {
        return is(State.READY) || is(State.DRAINING);
    }

    boolean wasEverReady() {
        return ready != null;
    }

    boolean exitExpected() {
        return exitExpected;
    }

    /** Whether it has exited with several attempts running, any of which may have been the cause. */
    boolean wasSharedAtExit() {
        return sharedAtExit;
    }

    /** Where it serves shuffles, known once it has been ready. */
    String address() {
        return Objects.requireNonNull(address);
    }

    /** Why its pool has not started it yet. */
    Optional<String> delay() {
        return Optional.ofNullable(delay);
    }

    Optional<Instant> startDeadline() {
        return is(State.STARTING)
                ? Optional.of(requested.plus(context.timeouts().start()))
                : Optional.empty();
    }

    /** When it must next be advanced, which is {@link Instant#MAX} if never. */
    Instant nextDeadline() {
        Instant routine = (isServing() ? pulse.nextPing() : startDeadline()).orElse(Instant.MAX);
        return EARLIER.apply(
                EARLIER.apply(routine, cancelDeadline().orElse(Instant.MAX)),
                Objects.requireNonNullElse(deadline, Instant.MAX));
    }

    void delayed(String reason) {
        if (is(State.STARTING)) {
            delay = reason;
        }
    }

    void ready(String flightAddress) {
        state = State.READY;
        ready = context.now();
        address = flightAddress;
        pulse.start();
        delay = null;
    }

    /** Drops the message unless the executor is serving: it knows nothing yet, or is about to forget everything. */
    void send(ToExecutor message) {
        if (isServing()) {
            pulse.sent(message);
            context.order(new Command.Send(id, message));
        }
    }

    void cancel(AttemptId attempt) {
        cancel(attempt, context.timeouts().cancel());
    }

    /** Tells an attempt to stop. If it has not done so within the patience, the executor is stopped. */
    void cancel(AttemptId attempt, Duration patience) {
        if (!hasCancelled(attempt)) {
            send(new ToExecutor.CancelTask(attempt));
        }
        cancelled.merge(attempt, context.after(patience), EARLIER);
    }

    boolean hasCancelled(AttemptId attempt) {
        return cancelled.containsKey(attempt);
    }

    /** Takes back an attempt's grant. */
    void end(Attempt attempt) {
        room.leave(attempt);
        cancelled.remove(attempt.id());

        pulse.answered(attempt.id());
    }

    /** Notes a shuffle output that must not be lost. */
    void hold(AttemptId output, DataSize bytes) {
        held.put(output, bytes);
        if (is(State.DRAINING)) {
            send(new ToExecutor.Spool(output));
        }
    }

    /** Says whether it was holding the output. */
    boolean letGo(AttemptId output) {
        boolean wasHeld = held.remove(output) != null;
        if (wasHeld) {
            pulse.answered(output);
        }
        return wasHeld;
    }

    void release(String job) {
        held.keySet().stream()
                .filter(output -> output.job().equals(job))
                .toList()
                .forEach(this::letGo);
        send(new ToExecutor.ReleaseJob(job));
    }

    /** Gives it no more tasks, and has it hand over its outputs. One that has not started is simply stopped. */
    void drain(String reason) {
        if (is(State.STARTING)) {
            stop(reason);
        } else if (is(State.READY)) {
            state = State.DRAINING;
            record(Action.DRAIN, reason);
            held.keySet().forEach(output -> send(new ToExecutor.Spool(output)));
        }
    }

    /** Something else is ending it, so its attempts have only so long. */
    void leaving() {
        drain("It was told to terminate");
        if (is(State.DRAINING) && deadline == null && !outOfTime) {
            deadline = context.after(context.timeouts().drain());
        }
    }

    /** Its attempts stay on the books until it has exited, since until then they may still write. */
    void disconnected() {
        if (isServing()) {
            state = State.STOPPING;
            deadline = context.after(EXIT_GRACE);
        }
    }

    void stop(String reason) {
        if (!is(State.STOPPING)) {
            state = State.STOPPING;
            exitExpected = true;
            record(Action.STOP, reason);
            kill();
        }
    }

    /** Why it counts as gone though its pool has not said so, as when its machine has vanished. */
    Optional<Failure> overdue() {
        return killed && context.hasCome(deadline)
                ? Optional.of(new Failure(ErrorCode.EXECUTOR_LOST, "Executor " + id + " could not be stopped"))
                : Optional.empty();
    }

    /** Takes its pool's account of its end, and returns the real cause. */
    Failure exited(Failure account) {
        Failure reason = Objects.requireNonNullElse(fenced, account);
        state = State.STOPPING;
        sharedAtExit = room.lanes().size() > 1;
        if (!exitExpected) {
            record(Action.LOST, reason.message());
        }
        return reason;
    }

    /** Acts on the deadlines that have come, and dismisses it once it is drained and nothing reads from it. */
    void advance(Predicate<String> isBeingRead) {
        if (isServing() && pulse.nextPing().filter(context::hasCome).isPresent()) {
            ping();
        }
        if (isServing() && cancelDeadline().filter(context::hasCome).isPresent()) {
            stop("A task ignored its cancellation");
        } else if (is(State.STOPPING) && !killed && context.hasCome(deadline)) {
            kill();
        } else if (isServing() && context.hasCome(deadline)) {
            deadline = null;
            outOfTime = true;
            room.attempts().forEach(attempt -> cancel(attempt.id()));
        }
        if (is(State.DRAINING)
                && room.attempts().isEmpty()
                && held.isEmpty()
                && (outOfTime || !isBeingRead.test(address()))) {
            send(new ToExecutor.Dismiss());
            state = State.STOPPING;
            exitExpected = true;
            deadline = context.after(context.timeouts().cancel());
        }
    }

    ExecutorStatus status() {
        return new ExecutorStatus(
                id,
                kind.tenant(),
                size(),
                state,
                requested,
                ready,
                room.lanes().size(),
                MemoryLayout.of(size().memory()).kernel(),
                room.granted(),
                held.values().stream().reduce(DataSize.ZERO, DataSize::plus),
                delay);
    }

    private Optional<Instant> cancelDeadline() {
        return isServing() && !cancelled.isEmpty()
                ? Optional.of(Collections.min(cancelled.values()))
                : Optional.empty();
    }

    private void ping() {
        if (pulse.hasStopped()) {
            fenced = new Failure(
                    ErrorCode.EXECUTOR_LOST,
                    "Executor %s did not answer for %s s, so it is frozen or cut off"
                            .formatted(id, context.timeouts().silence().toSeconds()));
            state = State.STOPPING;
            kill();
        } else {
            send(pulse.ping());
        }
    }

    private void kill() {
        killed = true;
        deadline = context.after(context.timeouts().cancel());
        context.order(new Command.StopExecutor(id));
    }

    private void record(Action action, String reason) {
        context.order(new Command.Decided(new ScalingDecision(context.now(), action, id, size(), reason)));
    }
}
