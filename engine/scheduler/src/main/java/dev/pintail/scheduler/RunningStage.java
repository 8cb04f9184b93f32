package dev.pintail.scheduler;

import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.job.StageStatus;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.stage.Slice;
import dev.pintail.protocol.stage.Stage;
import dev.pintail.protocol.task.AttemptId;
import dev.pintail.protocol.task.ExecutorSize;
import dev.pintail.protocol.task.Metrics;
import dev.pintail.protocol.task.Tally;
import dev.pintail.protocol.task.ToExecutor;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A stage that has tasks without a winning attempt. A task has at most one attempt running at a time. */
final class RunningStage implements StageState {
    private record Try(int task, int attempt, Grant grant) {}

    private final String job;
    private final Stage stage;
    private final ShuffleInputs inputs;
    private final LocalityPolicy locality;
    private final Grant firstGrant;
    private final TaskQueue untried = new TaskQueue();
    private final Deque<Try> retries = new ArrayDeque<>();
    private final SortedMap<Integer, Winner> winners = new TreeMap<>();
    private final Map<String, Integer> attemptsByExecutor = new HashMap<>();
    private final Set<String> finishers = new LinkedHashSet<>();
    private int runningTasks;
    private long rows;
    private Metrics metrics = Metrics.NONE;

    RunningStage(String job, Stage stage, ShuffleInputs inputs, ExecutorSize size, LocalityPolicy locality) {
        this.job = job;
        this.stage = stage;
        this.inputs = inputs;
        this.locality = locality;
        this.firstGrant = GrantPolicy.forCores(stage.coresPerTask(), size);
        for (int task = 0; task < stage.tasks().size(); task++) {
            untried.add(task, locality.nearest(stage.tasks().get(task), inputs));
        }
    }

    int id() {
        return stage.id();
    }

    String description() {
        return stage.description();
    }

    /** The ids of the stages that it reads. */
    List<Integer> inputs() {
        return inputs.stages();
    }

    boolean hasWaitingTask() {
        return !retries.isEmpty() || !untried.isEmpty();
    }

    boolean hasTaskNear(Executor executor) {
        return untried.hasTaskNear(executor.id());
    }

    /** How many attempts it has ever started there. */
    int attemptsOn(Executor executor) {
        return attemptsByExecutor.getOrDefault(executor.id(), 0);
    }

    /** What the next task needs. Retries come first, so that a job that is bound to fail does so early. */
    Grant nextGrant() {
        return retries.isEmpty() ? firstGrant : retries.getFirst().grant();
    }

    /** Sends a waiting task to an executor that has room for {@link #nextGrant}. */
    Attempt start(Executor executor) {
        Try next = retries.isEmpty() ? new Try(untried.take(executor.id()), 0, firstGrant) : retries.removeFirst();
        AttemptId id = new AttemptId(job, id(), next.task(), next.attempt());
        Attempt attempt = new Attempt(id, this, executor, next.grant());
        Slice slice = stage.tasks().get(next.task());
        runningTasks++;
        attemptsByExecutor.merge(executor.id(), 1, Integer::sum);
        locality.noteRead(slice, executor.id());
        executor.begin(attempt);
        executor.send(new ToExecutor.RunTask(
                id,
                stage.fragment(),
                slice,
                inputs.upstream(slice),
                next.grant().cores(),
                next.grant().memory()));
        return attempt;
    }

    void end() {
        runningTasks--;
    }

    void retry(AttemptId last, Grant grant) {
        retries.add(new Try(last.task(), last.attempt() + 1, grant));
    }

    /** Whether the product gives a size for each partition that later stages may ask for. */
    boolean accepts(Product product) {
        return product.partitions().size() == partitions();
    }

    void win(Attempt attempt, Product product, Metrics cost) {
        winners.put(attempt.id().task(), Winner.of(attempt, product, cost));
        finishers.add(attempt.executor().id());
        rows += product.rows();
        metrics = metrics.plus(cost);
    }

    boolean isComplete() {
        return winners.size() == stage.tasks().size();
    }

    /** Nothing has read this stage's output yet, so tasks whose output is gone can simply run again. */
    @Override
    public StageState without(Executor executor, Failure reason) {
        for (Winner winner : List.copyOf(winners.values())) {
            if (winner.holdsShuffleRows() && winner.executor().equals(executor.id())) {
                winners.remove(winner.id().task());
                rows -= winner.rows();
                retry(winner.id(), winner.grant());
            }
        }
        recountAccumulators();
        return this;
    }

    Shuffle shuffle() {
        return new Shuffle(id(), partitions(), winners.values());
    }

    Product product() {
        PartitionSizes sizes = winners.values().stream()
                .map(Winner::sizes)
                .reduce(PartitionSizes::plus)
                .orElseThrow();
        return new Product(
                rows,
                sizes.toList(),
                winners.values().stream()
                        .flatMap(winner -> winner.answer().stream())
                        .toList(),
                winners.values().stream()
                        .flatMap(winner -> winner.files().stream())
                        .toList());
    }

    StageStatus status() {
        return new StageStatus(
                id(),
                description(),
                inputs(),
                stage.tasks().size(),
                runningTasks,
                winners.size(),
                List.copyOf(finishers),
                rows,
                metrics);
    }

    /** What a lost output cost stays spent, but the attempt that replaces it adds to the accumulators again. */
    private void recountAccumulators() {
        Map<String, Tally> accumulators = winners.values().stream()
                .flatMap(winner -> winner.accumulators().entrySet().stream())
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, Tally::plus));
        metrics = new Metrics(
                metrics.taskTime(),
                metrics.storageBytes(),
                metrics.shuffleBytes(),
                metrics.flightBytes(),
                metrics.spilledBytes(),
                metrics.peakMemory(),
                accumulators);
    }

    private int partitions() {
        return stage.fragment().output() instanceof Output.Shuffle(int partitions) ? partitions : 0;
    }
}
