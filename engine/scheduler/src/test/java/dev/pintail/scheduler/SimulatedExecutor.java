package dev.pintail.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.task.AttemptId;
import dev.pintail.protocol.task.ExecutorSize;
import dev.pintail.protocol.task.FromExecutor;
import dev.pintail.protocol.task.MemoryLayout;
import dev.pintail.protocol.task.ToExecutor;
import dev.pintail.protocol.type.DataSize;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** An executor that may hang, die, be evicted, fail its tasks or ignore a cancel, and that checks every order it is given. */
final class SimulatedExecutor {
    private static final List<ErrorCode> FAULTS = List.of(
            ErrorCode.OUT_OF_MEMORY, ErrorCode.STORAGE_UNAVAILABLE, ErrorCode.INTERNAL_ERROR, ErrorCode.BAD_FILE);

    private static final Failure KILLED = new Failure(ErrorCode.OUT_OF_MEMORY, "OOMKilled");

    private final String id;
    private final ExecutorSize size;
    private final Simulation world;
    private final Map<AttemptId, ToExecutor.RunTask> running = new HashMap<>();
    private final Set<AttemptId> held = new HashSet<>();
    private final Set<AttemptId> hung = new HashSet<>();
    private boolean ready;
    private boolean dying;
    private boolean exited;

    SimulatedExecutor(String id, ExecutorSize size, Simulation world) {
        this.id = id;
        this.size = size;
        this.world = world;
    }

    ExecutorSize size() {
        return size;
    }

    boolean isServing() {
        return !dying;
    }

    boolean holds(AttemptId attempt) {
        return held.contains(attempt);
    }

    boolean runs(String job) {
        return running.keySet().stream().anyMatch(attempt -> attempt.job().equals(job));
    }

    boolean holdsOutputOf(String job) {
        return held.stream().anyMatch(attempt -> attempt.job().equals(job));
    }

    void start() {
        if (!world.mishap(0.03)) {
            world.soon(() -> {
                ready = true;
                report(new FromExecutor.Ready(id, id));
            });
        }
        if (world.mishap(0.35)) {
            world.within(Duration.ofSeconds(5), () -> die(world.pick(List.of(Bench.CRASH, KILLED))));
        }
        // This is no mishap: nothing may be lost by it.
        if (world.pick(List.of(true, false, false))) {
            world.within(Duration.ofSeconds(3), () -> {
                if (ready) {
                    report(new FromExecutor.Leaving());
                }
            });
        }
    }

    void exit(Failure reason) {
        dying = true;
        if (!exited) {
            exited = true;
            world.exited(id, reason);
        }
    }

    private void die(Failure reason) {
        if (!dying) {
            dying = true;
            world.tell(new Event.ExecutorDisconnected(id));
            world.soon(() -> exit(reason));
        }
    }

    void receive(ToExecutor message) {
        assertThat(ready).isTrue();
        switch (message) {
            case ToExecutor.RunTask task -> run(task);
            case ToExecutor.Spool(AttemptId output) -> world.soon(() -> spool(output));
            case ToExecutor.Dismiss() -> {
                dying = true;
                world.soon(() -> exit(Bench.CRASH));
            }
            case ToExecutor.CancelTask(AttemptId attempt) -> cancel(attempt);
            case ToExecutor.ReleaseJob(String job) ->
                held.removeIf(attempt -> attempt.job().equals(job));
        }
    }

    private void run(ToExecutor.RunTask task) {
        running.put(task.id(), task);
        assertThat(running.values().stream().mapToInt(ToExecutor.RunTask::cores).sum())
                .as("cores, and the express lane")
                .isBetween(1, size.cores() + 1);
        assertThat(running.values().stream().map(ToExecutor.RunTask::memory).reduce(DataSize.ZERO, DataSize::plus))
                .isLessThanOrEqualTo(MemoryLayout.of(size.memory()).kernel());
        world.check(task);
        world.soon(() -> finish(task));
    }

    private void spool(AttemptId output) {
        if (holds(output)) {
            report(
                    world.mishap(0.05)
                            ? new FromExecutor.SpoolFailed(output, Bench.CRASH)
                            : new FromExecutor.Spooled(output, world.spool(output)));
        }
    }

    private void cancel(AttemptId attempt) {
        if (world.mishap(0.1)) {
            hung.add(attempt);
        } else {
            world.soon(() -> fail(attempt, ErrorCode.CANCELLED));
        }
    }

    private void finish(ToExecutor.RunTask task) {
        AttemptId attempt = task.id();
        report(new FromExecutor.TaskPrinted(attempt, "Nearly done"));
        if (world.mishap(0.04)) {
            fail(attempt, world.pick(FAULTS));
        } else if (!task.upstream().stream().allMatch(world::isAt)) {
            fail(attempt, ErrorCode.SHUFFLE_LOST);
        } else if (end(attempt)) {
            Product product = Stages.answered("" + attempt.task());
            if (task.fragment().output() instanceof Output.Shuffle shuffle) {
                int partitions = shuffle.partitions();
                held.add(attempt);
                product = Stages.shuffled(IntStream.range(0, partitions)
                        .mapToLong(partition -> SimulatedDriver.rows(attempt.task(), partition))
                        .toArray());
            }
            report(new FromExecutor.TaskSucceeded(attempt, product, Stages.tallied(attempt.task())));
        }
    }

    private void fail(AttemptId attempt, ErrorCode code) {
        if (end(attempt)) {
            report(new FromExecutor.TaskFailed(attempt, new Failure(code, "Simulated")));
        }
    }

    private boolean end(AttemptId attempt) {
        return !hung.contains(attempt) && running.remove(attempt) != null;
    }

    private void report(FromExecutor report) {
        if (!dying) {
            world.tell(new Event.ExecutorReported(id, report));
        }
    }
}
