package dev.pintail.scheduler;

import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.job.AttemptStatus;
import dev.pintail.protocol.job.StageStatus;
import dev.pintail.protocol.stage.Demand;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Slice;
import dev.pintail.protocol.stage.Stage;
import dev.pintail.protocol.task.AttemptId;
import dev.pintail.protocol.task.ExecutorSize;
import dev.pintail.protocol.task.FromExecutor;
import dev.pintail.protocol.task.Metrics;
import dev.pintail.protocol.task.Tally;
import dev.pintail.protocol.task.ToExecutor;
import dev.pintail.protocol.type.DataSize;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.Collectors;

/** A submitted stage: its tasks, their attempts and its output. A task has at most one attempt running at a time. */
final class StageRun {
    private final String job;
    private final Stage stage;
    private final ShuffleInputs inputs;
    private final Context context;
    private final Shuffle output;
    private final Forecast forecast;
    private final int[] attemptsByTask;
    private final int[] faultsByTask;
    /** By task, oldest first. */
    private final SequencedMap<Integer, Attempt> running = new LinkedHashMap<>();

    private final Map<String, Integer> attemptsByExecutor = new HashMap<>();
    private final Set<String> finishers = new LinkedHashSet<>();
    private StageState state = new StageState.Blocked();
    private Demand demand;
    private Metrics metrics = Metrics.NONE;
    private boolean announced;

    StageRun(String job, Stage stage, ShuffleInputs inputs, Context context) {
        this.job = job;
        this.stage = stage;
        this.inputs = inputs;
        this.context = context;
        this.output = new Shuffle(stage.fragment().output());
        this.forecast = new Forecast(stage);
        this.demand = stage.demand();
        this.attemptsByTask = new int[stage.tasks().size()];
        this.faultsByTask = new int[stage.tasks().size()];
        report();
    }

    int id() {
        return stage.id();
    }

    String description() {
        return stage.description();
    }

    StageState state() {
        return state;
    }

    Demand demand() {
        return demand;
    }

    Shuffle output() {
        return output;
    }

    /** The ids of the stages that it reads. */
    List<Integer> inputs() {
        return inputs.stages();
    }

    Collection<Attempt> attempts() {
        return running.values();
    }

    /** Whether the driver has been told that it finished. */
    boolean isAnnounced() {
        return announced;
    }

    Output destination() {
        return stage.fragment().output();
    }

    int waitingTasks() {
        return state instanceof StageState.Running(TaskQueue waiting) ? waiting.size() : 0;
    }

    boolean looksShort() {
        return forecast.isShort(waitingTasks());
    }

    boolean hasTaskNear(Executor executor) {
        return state instanceof StageState.Running(TaskQueue waiting) && waiting.hasTaskNear(executor.id());
    }

    /** How many attempts it has ever started there. */
    int attemptsOn(Executor executor) {
        return attemptsByExecutor.getOrDefault(executor.id(), 0);
    }

    /** The executors that it could keep busy or, as it nears its end, that its reader could. */
    Need need(ExecutorSize size) {
        Duration longest = running.isEmpty()
                ? Duration.ZERO
                : Duration.between(running.firstEntry().getValue().started(), context.now());
        double now = forecast.tasksNow(running.size(), waitingTasks(), longest);
        double next = waitingTasks() == 0 ? forecast.tasksNext() : 0;
        Slots slots = Slots.of(size);
        String reason = next > now
                ? "will soon need it for the stage that reads stage " + id()
                : "has %s running and %s waiting in stage %s, each needing %s"
                        .formatted(
                                running.size(),
                                waitingTasks(),
                                id(),
                                slots.grant(slots.needed(demand)).memory());
        return new Need(size, Math.max(now, next) * slots.wanted(demand) / slots.count(), false, reason);
    }

    void block() {
        state = new StageState.Blocked();
    }

    /** Queues the tasks that are left, now that the inputs are whole. */
    void unblock(LocalityPolicy locality) {
        TaskQueue waiting = new TaskQueue();
        for (int task = 0; task < stage.tasks().size(); task++) {
            if (!output.hasWinner(task) && !running.containsKey(task)) {
                waiting.add(task, locality.nearest(stage.tasks().get(task), inputs));
            }
        }
        state = new StageState.Running(waiting);
        forecast.reads(inputs.bytes()
                + stage.tasks().stream()
                        .flatMap(slice -> LocalityPolicy.splits(slice).stream())
                        .mapToDouble(split -> (double) split.size().bytes())
                        .sum());
    }

    /** Sends a waiting task to an executor that has the grant free. */
    void start(Executor executor, Grant grant, LocalityPolicy locality) {
        int task = ((StageState.Running) state).waiting().take(executor.id());
        Slice slice = stage.tasks().get(task);
        List<ToExecutor.Upstream> upstream = inputs.upstream(slice);
        Attempt attempt = new Attempt(
                new AttemptId(job, id(), task, attemptsByTask[task]++),
                this,
                executor,
                grant,
                context.now(),
                upstream.stream().map(ToExecutor.Upstream::address).collect(Collectors.toUnmodifiableSet()));
        running.put(task, attempt);
        attemptsByExecutor.merge(executor.id(), 1, Integer::sum);
        locality.noteRead(slice, executor.id());
        executor.room().enter(attempt);
        executor.send(
                new ToExecutor.RunTask(attempt.id(), stage.fragment(), slice, upstream, grant.cores(), grant.memory()));
        report(attempt.running());
    }

    /** Takes an attempt's output as its task's, and tells the driver when that first makes the stage whole. */
    void win(Attempt attempt, FromExecutor.TaskSucceeded report) {
        Winner winner = Winner.of(attempt, context.now(), report.product(), report.metrics());
        running.remove(attempt.id().task());
        output.add(winner);
        finishers.add(attempt.executor().id());
        metrics = metrics.plus(report.metrics());
        forecast.timed(
                Duration.between(attempt.started(), context.now()),
                winner.sizes().totalSize());
        report(attempt.succeeded(context.now(), report));
        if (output.winners().size() == stage.tasks().size()) {
            state = new StageState.Finished();
            if (!announced) {
                announced = true;
                context.order(new Command.StageFinished(job, id(), output.product(), demand));
            }
        }
    }

    /** Puts an attempt's task back in the queue. */
    void lose(Attempt attempt, FromExecutor.TaskFailed report) {
        running.remove(attempt.id().task());
        requeue(attempt.id().task());
        report(attempt.failed(context.now(), report));
    }

    /** Counts a failure against a task, and says how many it has had. */
    int countFault(AttemptId attempt) {
        return ++faultsByTask[attempt.task()];
    }

    void raiseDemand(DataSize memory) {
        demand = demand.atLeast(memory);
    }

    /** Notes that these winners have been removed from its output. */
    void discarded(List<Winner> winners, Failure reason) {
        if (winners.isEmpty()) {
            return;
        }
        if (state instanceof StageState.Finished) {
            state = new StageState.Lost();
        }
        for (Winner winner : winners) {
            requeue(winner.id().task());
            context.order(new Command.AttemptChanged(job, winner.discarded(reason)));
        }
        // What they cost stays spent, but the attempts that replace them add to the accumulators again.
        metrics = metrics.withAccumulators(output.winners().stream()
                .flatMap(winner -> winner.metrics().accumulators().entrySet().stream())
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, Tally::plus)));
        // If it is never needed again, what it counted stands.
        if (!(state instanceof StageState.Lost)) {
            report();
        }
    }

    private void requeue(int task) {
        if (state instanceof StageState.Running(TaskQueue waiting)) {
            waiting.addRetry(task);
        }
    }

    private void report(AttemptStatus attempt) {
        context.order(new Command.AttemptChanged(job, attempt));
        report();
    }

    private void report() {
        context.order(new Command.StageChanged(
                job,
                new StageStatus(
                        id(),
                        description(),
                        inputs(),
                        stage.tasks().size(),
                        running.size(),
                        output.winners().size(),
                        List.copyOf(finishers),
                        output.rows(),
                        metrics)));
    }
}
