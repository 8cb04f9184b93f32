package dev.pintail.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.stage.Input;
import dev.pintail.protocol.stage.Stage;
import dev.pintail.protocol.task.AttemptId;
import dev.pintail.protocol.task.ExecutorSize;
import dev.pintail.protocol.task.ToExecutor;
import dev.pintail.protocol.type.DataSize;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Random drivers and executors around a scheduler, on a fake clock. A seed always gives the same run. */
final class Simulation {
    private static final int JOBS = 8;
    private static final int MOST_STEPS = 100_000;

    private record Step(Instant at, long order, Runnable action) {}

    private final Random random;
    private final double badLuck;
    private final Capacity capacity;
    private final Scheduler scheduler;
    private final Queue<Step> steps =
            new PriorityQueue<>(Comparator.comparing(Step::at).thenComparing(Step::order));
    private final Map<String, SimulatedDriver> drivers = new TreeMap<>();
    private final Map<String, SimulatedExecutor> executors = new TreeMap<>();
    private final Set<String> stopping = new HashSet<>();
    private final Map<String, AttemptId> spool = new HashMap<>();
    /** The outputs that each attempt was given. */
    private final Map<AttemptId, List<AttemptId>> sources = new HashMap<>();

    private final Map<String, Integer> tasksByStage = new HashMap<>();
    private Instant now = Instant.EPOCH;

    private long planned;

    /** Bad luck scales the chance of every mishap. */
    Simulation(long seed, double badLuck) {
        this.random = new Random(new SplittableRandom(seed).nextLong());
        this.badLuck = badLuck;
        this.capacity = random.nextBoolean()
                ? Capacity.of(
                        new ExecutorSize(1 + random.nextInt(12), DataSize.ofMebibytes(2304 + random.nextInt(4000))))
                : new Capacity(
                        List.of(Bench.SMALL, Bench.MEDIUM, Bench.LARGE),
                        new ExecutorSize(
                                4 + random.nextInt(12), DataSize.ofMebibytes(1024L * (16 + random.nextInt(24)))),
                        0);
        this.scheduler = new Scheduler(capacity, Bench.TIMEOUTS, () -> now);
    }

    /** Runs until nothing more can happen, and returns how each job ended. */
    List<String> run() {
        for (int i = 0; i < JOBS; i++) {
            SimulatedDriver driver = new SimulatedDriver("job-" + i, this, random);
            JobSettings settings =
                    new JobSettings(null, random.nextBoolean() ? null : 1 + random.nextInt(3), null, null);
            drivers.put("job-" + i, driver);
            within(Duration.ofSeconds(pick(List.of(1, 10, 1000))), () -> driver.begin(capacity.terms(settings)));
        }
        for (int taken = 0; step(); taken++) {
            assertThat(taken).as("steps").isLessThan(MOST_STEPS);
        }
        assertThat(executors).as("executors left").isEmpty();
        return drivers.values().stream().map(SimulatedDriver::outcome).toList();
    }

    boolean isLucky() {
        return badLuck == 0;
    }

    boolean mishap(double chance) {
        return random.nextDouble() < chance * badLuck;
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    void after(Duration delay, Runnable action) {
        steps.add(new Step(now.plus(delay), planned++, action));
    }

    void within(Duration limit, Runnable action) {
        after(Duration.ofMillis(random.nextLong(limit.toMillis())), action);
    }

    void soon(Runnable action) {
        within(Duration.ofMillis(300), action);
    }

    void tell(Event event) {
        scheduler.handle(event).forEach(this::carryOut);
    }

    void submit(String job, Stage stage) {
        tasksByStage.put(job + "." + stage.id(), stage.tasks().size());
        tell(new Event.SubmitStage(job, stage));
    }

    void exited(String executor, Failure reason) {
        executors.remove(executor);
        tell(new Event.ExecutorExited(executor, reason));
    }

    /** Puts an output in storage, and returns its address there. */
    String spool(AttemptId output) {
        spool.put("spool/" + output, output);
        return "spool/" + output;
    }

    boolean isAt(ToExecutor.Upstream upstream) {
        SimulatedExecutor holder = executors.get(upstream.address());
        return upstream.attempt().equals(spool.get(upstream.address()))
                || (holder != null && holder.holds(upstream.attempt()));
    }

    /** Whatever these attempts were made from, however indirectly, must come from one run of each task. */
    void checkOneHistory(Collection<AttemptId> attempts) {
        Map<List<Integer>, AttemptId> byTask = new HashMap<>();
        Deque<AttemptId> left = new ArrayDeque<>(attempts);
        while (!left.isEmpty()) {
            AttemptId attempt = left.remove();
            AttemptId other = byTask.putIfAbsent(List.of(attempt.stage(), attempt.task()), attempt);
            if (other == null) {
                left.addAll(sources.get(attempt));
            } else {
                assertThat(attempt).isEqualTo(other);
            }
        }
    }

    /** An attempt must be new, and be told of every row of its input, once, in a place that really holds it. */
    void check(ToExecutor.RunTask task) {
        assertThat(sources.put(
                        task.id(),
                        task.upstream().stream()
                                .map(ToExecutor.Upstream::attempt)
                                .toList()))
                .isNull();
        for (ToExecutor.Upstream upstream : task.upstream()) {
            assertThat(upstream.rows()).isPositive();
            assertThat(isAt(upstream)).isTrue();
        }
        long expected = task.fragment().inputs().stream()
                .flatMap(input -> input instanceof Input.FromStage from ? Stream.of(from.stage()) : Stream.empty())
                .map(stage -> tasksByStage.get(task.id().job() + "." + stage))
                .mapToLong(tasks ->
                        SimulatedDriver.rowsInPartition(tasks, task.id().task()))
                .sum();
        assertThat(task.upstream().stream().mapToLong(ToExecutor.Upstream::rows).sum())
                .isEqualTo(expected);
    }

    private boolean step() {
        Optional<Instant> deadline = scheduler.nextDeadline();
        if (deadline.isPresent()
                && (steps.isEmpty() || deadline.get().isBefore(steps.peek().at()))) {
            now = deadline.get();
            tell(new Event.DeadlineReached());
            return true;
        }
        Step step = steps.poll();
        if (step != null) {
            now = step.at();
            step.action().run();
        }
        return step != null;
    }

    private void carryOut(Command command) {
        switch (command) {
            case Command.StartExecutor(String id, ExecutorSize size) -> start(id, size);
            case Command.StopExecutor(String id) -> {
                stopping.add(id);
                SimulatedExecutor executor = executors.get(id);
                soon(() -> executor.exit(Bench.CRASH));
            }
            case Command.Send(String id, ToExecutor message) ->
                executors.get(id).receive(message);
            case Command.Decided decided ->
                assertThat(decided.decision().reason()).isNotBlank();
            case Command.ToDriver news -> {
                if (news instanceof Command.JobClosed(String job)) {
                    executors.forEach((id, executor) -> assertThat(executor.runs(job)
                                    || (executor.holdsOutputOf(job) && executor.isServing() && !stopping.contains(id)))
                            .isFalse());
                }
                drivers.get(news.job()).hear(news);
            }
        }
    }

    private void start(String id, ExecutorSize size) {
        SimulatedExecutor executor = new SimulatedExecutor(id, size, this);
        executors.put(id, executor);
        assertThat(executors.values().stream().map(each -> each.size().memory()).reduce(DataSize.ZERO, DataSize::plus))
                .isLessThanOrEqualTo(capacity.limit().memory());
        executor.start();
    }
}
