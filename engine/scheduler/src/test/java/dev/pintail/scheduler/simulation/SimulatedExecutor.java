package dev.pintail.scheduler.simulation;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.task.AttemptId;
import dev.pintail.protocol.task.FromExecutor;
import dev.pintail.protocol.task.MemoryLayout;
import dev.pintail.protocol.task.ToExecutor;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.scheduler.Command;
import dev.pintail.scheduler.Event;
import dev.pintail.scheduler.Stages;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An executor that may never start, die, freeze, vanish, be evicted, be slow, fail its tasks or ignore a cancel. */
final class SimulatedExecutor {
    private static final List<ErrorCode> FAULTS = List.of(
            ErrorCode.OUT_OF_MEMORY,
            ErrorCode.STORAGE_UNAVAILABLE,
            ErrorCode.STORAGE_UNAVAILABLE,
            ErrorCode.INTERNAL_ERROR,
            ErrorCode.BAD_FILE);
    private static final Failure CRASH = new Failure(ErrorCode.EXECUTOR_LOST, "It crashed");
    private static final Failure KILLED = new Failure(ErrorCode.OUT_OF_MEMORY, "OOMKilled");

    private final Command.StartExecutor order;
    private final Leader leader;
    private final World world;
    private final Ledger ledger;
    private final Link inward;
    private final Link outward;
    private final Map<AttemptId, ToExecutor.RunTask> running = new LinkedHashMap<>();
    private final Map<AttemptId, ToExecutor.RunTask> linedUp = new LinkedHashMap<>();
    private final Set<AttemptId> held = new LinkedHashSet<>();
    private final Set<AttemptId> spooling = new LinkedHashSet<>();
    private boolean dead;
    private boolean vanished;

    SimulatedExecutor(Command.StartExecutor order, Leader leader, World world, Ledger ledger) {
        this.order = order;
        this.leader = leader;
        this.world = world;
        this.ledger = ledger;
        this.inward = new Link(world);
        this.outward = new Link(world);
    }

    String tenant() {
        return order.tenant();
    }

    /** What it takes of the pool. A machine that has vanished is no longer part of that. */
    DataSize memory() {
        return vanished ? DataSize.ZERO : order.size().memory();
    }

    boolean serves(AttemptId output) {
        return !dead && !vanished && held.contains(output);
    }

    boolean hasVanished() {
        return vanished;
    }

    void start() {
        if (!world.mishap(0.02)) {
            world.soon(this::becomeReady);
        }
        if (world.mishap(0.2)) {
            world.within(Duration.ofSeconds(5), () -> die(world.pick(List.of(CRASH, KILLED))));
        }
    }

    /** What its pool does when it is told to stop it. */
    void kill() {
        if (!vanished) {
            world.soon(() -> die(CRASH));
        }
    }

    /** Its leader has gone. Tasks go on for a moment, and what it holds may or may not reach storage. */
    void handOver() {
        world.within(Duration.ofSeconds(1), () -> {
            held.stream()
                    .filter(output -> serves(output) && !world.mishap(0.05))
                    .forEach(ledger::spool);
            dead = true;
        });
    }

    void send(ToExecutor message) {
        // A stream cannot repeat an order to run a task, and an executor has no guard against that.
        if (message instanceof ToExecutor.RunTask) {
            inward.send(() -> receive(message));
        } else {
            inward.sendPerhapsTwice(() -> receive(message));
        }
    }

    private void becomeReady() {
        report(new FromExecutor.Ready(order.executor(), order.executor()));
        if (world.mishap(0.05)) {
            world.within(Duration.ofSeconds(5), this::freeze);
        }
        if (world.mishap(0.05)) {
            world.within(Duration.ofSeconds(5), this::vanish);
        }
        // This is no mishap: nothing may be lost by it.
        if (world.oneIn(4)) {
            world.within(Duration.ofSeconds(3), () -> report(new FromExecutor.Leaving()));
        }
    }

    /** It may come back before or after it has been given up. */
    private void freeze() {
        Instant thaw = world.within(Duration.ofSeconds(15));
        inward.holdUntil(thaw);
        outward.holdUntil(thaw);
    }

    /** It runs on, and may still write to storage, but nobody can reach or stop it. */
    private void vanish() {
        vanished = !dead;
        inward.cut();
        outward.cut();
    }

    private void die(Failure reason) {
        if (!dead && !vanished) {
            dead = true;
            leader.tell(new Event.ExecutorDisconnected(order.executor()));
            world.soon(() -> leader.exited(order.executor(), reason));
        }
    }

    private void receive(ToExecutor message) {
        if (dead) {
            return;
        }
        switch (message) {
            case ToExecutor.RunTask task -> {
                linedUp.put(task.id(), task);
                runNext(task.lane());
            }
            case ToExecutor.Ping(long number) ->
                report(new FromExecutor.Pong(
                        number,
                        Stream.of(running.keySet(), linedUp.keySet(), spooling)
                                .flatMap(Set::stream)
                                .toList()));
            case ToExecutor.Spool(AttemptId output) -> {
                spooling.add(output);
                world.soon(() -> spool(output));
            }
            case ToExecutor.Dismiss() -> die(CRASH);
            case ToExecutor.CancelTask(AttemptId attempt) -> {
                if (linedUp.remove(attempt) != null) {
                    report(new FromExecutor.TaskFailed(attempt, new Failure(ErrorCode.CANCELLED, "Withdrawn")));
                } else if (!world.mishap(0.05)) {
                    world.soon(() -> fail(attempt, ErrorCode.CANCELLED, List.of()));
                }
            }
            case ToExecutor.ReleaseJob(String job) ->
                held.removeIf(attempt -> attempt.job().equals(job));
        }
    }

    private void runNext(long lane) {
        if (!dead && running.values().stream().noneMatch(task -> task.lane() == lane)) {
            linedUp.values().stream()
                    .filter(task -> task.lane() == lane)
                    .findFirst()
                    .ifPresent(task -> run(linedUp.remove(task.id())));
        }
    }

    private void run(ToExecutor.RunTask task) {
        running.put(task.id(), task);
        World.require(
                running.values().stream().mapToInt(ToExecutor.RunTask::cores).sum()
                        <= order.size().cores() + 1,
                "Tasks have the cores, and one express lane",
                order);
        DataSize granted =
                running.values().stream().map(ToExecutor.RunTask::memory).reduce(DataSize.ZERO, DataSize::plus);
        World.require(
                !granted.exceeds(MemoryLayout.of(order.size().memory()).kernel()),
                "An executor's memory is never over-granted",
                order);
        ledger.start(task);
        world.within(world.mishap(0.02) ? Duration.ofSeconds(30) : Duration.ofMillis(300), () -> finish(task));
    }

    private void spool(AttemptId output) {
        spooling.remove(output);
        if (held.contains(output) && !dead) {
            report(
                    world.mishap(0.05)
                            ? new FromExecutor.SpoolFailed(output, CRASH)
                            : new FromExecutor.Spooled(output, ledger.spool(output)));
        }
    }

    private void finish(ToExecutor.RunTask task) {
        AttemptId attempt = task.id();
        Optional<AttemptId> unreadable = task.upstream().stream()
                .filter(output -> !canRead(output))
                .map(ToExecutor.Upstream::attempt)
                .findFirst();
        if (world.mishap(0.02)) {
            fail(attempt, world.pick(FAULTS), List.of());
        } else if (unreadable.isPresent()) {
            fail(attempt, ErrorCode.SHUFFLE_LOST, List.of(unreadable.get()));
        } else if (!dead && running.remove(attempt) != null) {
            report(new FromExecutor.TaskSucceeded(attempt, produce(task), Stages.tallied(attempt.task())));
            runNext(task.lane());
        }
    }

    private boolean canRead(ToExecutor.Upstream output) {
        if (world.mishap(0.002)) {
            ledger.unspool(output.attempt());
        }
        return ledger.spooled(output.attempt()).equals(Optional.of(output.address())) || leader.serves(output);
    }

    private Product produce(ToExecutor.RunTask task) {
        if (!(task.fragment().output() instanceof Output.Shuffle)) {
            return Stages.answered(ledger.write(task.id()));
        }
        held.add(task.id());
        return Stages.shuffled(IntStream.range(0, Step.PARTITIONS)
                .mapToLong(partition -> Step.rows(task.id().task(), partition))
                .toArray());
    }

    private void fail(AttemptId attempt, ErrorCode code, List<AttemptId> unreadable) {
        ToExecutor.RunTask task = running.remove(attempt);
        if (task != null) {
            report(new FromExecutor.TaskFailed(attempt, new Failure(code, "Simulated"), List.of(), unreadable));
            runNext(task.lane());
        }
    }

    private void report(FromExecutor report) {
        if (!dead) {
            outward.sendPerhapsTwice(() -> leader.tell(new Event.ExecutorReported(order.executor(), report)));
        }
    }
}
