package dev.pintail.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.job.AttemptStatus;
import dev.pintail.protocol.job.StageStatus;
import dev.pintail.protocol.stage.Demand;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.stage.Stage;
import dev.pintail.protocol.task.AttemptId;
import dev.pintail.protocol.task.Tally;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/** Plans a random job a few stages at a time, and checks what it is told about each. */
final class SimulatedDriver {
    static final int PARTITIONS = 4;

    private final String job;
    private final Simulation world;
    private final Random random;
    private final Map<Integer, Stage> running = new HashMap<>();
    private final List<Integer> shuffles = new ArrayList<>();
    private final Set<AttemptId> winners = new HashSet<>();
    private final Map<Integer, StageStatus> statuses = new HashMap<>();
    private int stagesLeft;
    private int nextId;
    private String outcome = "";
    private boolean closed;

    SimulatedDriver(String job, Simulation world, Random random) {
        this.job = job;
        this.world = world;
        this.random = random;
        this.stagesLeft = random.nextInt(7);
    }

    /** The rows that a task puts in a partition, whichever attempt at it wins. */
    static long rows(int task, int partition) {
        return (task + partition) % 3;
    }

    static long rowsInPartition(int tasks, int partition) {
        return IntStream.range(0, tasks)
                .mapToLong(task -> rows(task, partition))
                .sum();
    }

    void begin(Terms terms) {
        world.tell(new Event.OpenJob(job, terms));
        world.soon(this::plan);
        if (random.nextInt(5) == 0) {
            world.after(Duration.ofMillis(random.nextInt(5000)), () -> close("cancelled"));
        }
    }

    /** How the job ended: succeeded, cancelled, or the code of its failure. */
    String outcome() {
        assertThat(closed).as("%s has ended", job).isTrue();
        return outcome;
    }

    void hear(Command.ToDriver news) {
        assertThat(closed).as("news after the last word").isFalse();
        switch (news) {
            case Command.StageChanged(String _, StageStatus status) -> changed(status);
            case Command.Printed printed ->
                assertThat(printed.lines().id().job()).isEqualTo(job);
            case Command.AttemptChanged(String _, AttemptStatus attempt) -> changed(attempt);
            case Command.ExecutorStarted _, Command.Waiting _ -> {}
            case Command.StageFinished(String _, int stage, Product product, Demand _) -> {
                world.checkOneHistory(winners.stream()
                        .filter(winner -> winner.stage() == stage)
                        .toList());
                finished(running.remove(stage), product);
            }
            case Command.JobFailed(String _, Failure failure) ->
                world.soon(() -> close(failure.code().name()));
            case Command.JobClosed _ -> closed = true;
        }
    }

    private void changed(AttemptStatus attempt) {
        if (attempt.failure() != null) {
            winners.remove(attempt.id());
            assertThat(world.isLucky() && outcome.isEmpty())
                    .as("%s failed for no reason: %s", attempt.id(), attempt.failure())
                    .isFalse();
        } else if (attempt.ended() != null) {
            winners.add(attempt.id());
        }
    }

    /** Whatever was retried or lost on the way, each task that has finished has counted once. */
    private void changed(StageStatus status) {
        statuses.put(status.id(), status);
        assertThat(status.runningTasks()).isBetween(0, status.tasks() - status.finishedTasks());
        Tally tally = status.metrics().accumulators().getOrDefault("tasks", new Tally(0, 0, 0));
        assertThat(tally.count()).isEqualTo(status.finishedTasks());
        if (status.finishedTasks() == status.tasks()) {
            assertThat(tally.integers())
                    .isEqualTo(IntStream.range(0, status.tasks()).sum());
        }
    }

    private void finished(Stage stage, Product product) {
        int tasks = stage.tasks().size();
        if (stage.fragment().output() instanceof Output.Shuffle) {
            long[] rows = IntStream.range(0, PARTITIONS)
                    .mapToLong(partition -> rowsInPartition(tasks, partition))
                    .toArray();
            assertThat(product).isEqualTo(Stages.shuffled(rows));
            shuffles.add(stage.id());
        } else {
            assertThat(product.answer())
                    .isEqualTo(IntStream.range(0, tasks)
                            .mapToObj(task -> List.of("" + task))
                            .toList());
        }
        world.soon(this::plan);
    }

    private void plan() {
        if (stagesLeft == 0 && running.isEmpty()) {
            if (outcome.isEmpty()) {
                assertThat(statuses.values()).allMatch(status -> status.finishedTasks() == status.tasks());
            }
            close("succeeded");
        }
        for (int batch = 1 + random.nextInt(2); batch > 0 && stagesLeft > 0 && outcome.isEmpty(); batch--) {
            Stage stage = Stages.withMemory(
                    Stages.withCores(randomStage(), random.nextInt(6) == 0 ? 99 : 1),
                    world.pick(List.of("1m", "1m", "1m", "400m", "2g", "40g")));
            stagesLeft--;
            running.put(stage.id(), stage);
            world.submit(job, stage);
        }
    }

    private Stage randomStage() {
        Output output = random.nextInt(4) == 0 ? new Output.Answer() : new Output.Shuffle(PARTITIONS);
        List<Integer> sources =
                shuffles.stream().filter(_ -> random.nextBoolean()).toList();
        return sources.isEmpty()
                ? Stages.scan(nextId++, "table" + random.nextInt(3), 1 + random.nextInt(12), output)
                : Stages.read(nextId++, sources, 1 + random.nextInt(PARTITIONS), output);
    }

    private void close(String how) {
        if (outcome.isEmpty()) {
            outcome = how;
            world.tell(new Event.CloseJob(job));
        }
    }
}
