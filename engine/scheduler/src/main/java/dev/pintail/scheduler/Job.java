package dev.pintail.scheduler;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.stage.Stage;
import dev.pintail.protocol.task.AttemptId;
import dev.pintail.protocol.task.ExecutorSize;
import dev.pintail.protocol.task.FromExecutor;
import dev.pintail.protocol.task.Offer;
import dev.pintail.protocol.type.DataSize;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** An open job. It is active until it fails or is closed, and then only winds down. */
final class Job {
    /** A job that is being planned has no task, but an executor should be starting for it meanwhile. */
    private static final double LEAST_NEED = 0.01;

    private final String id;
    private final Terms terms;
    private final LocalityPolicy locality;
    private final Context context;
    private final Lineage lineage;
    private final Map<String, Integer> attemptsByExecutor = new HashMap<>();
    /** The largest that its latest stages have called for or, if it is exact, that any has. */
    private Offer offer;

    private boolean active = true;
    private boolean closed;
    private int attempts;
    private long memoryInUse;
    private long turn;
    /** When it last submitted a stage or had an attempt end. */
    private Instant lastMoved = Instant.EPOCH;

    private int deaths;
    private Instant lastDeath = Instant.EPOCH;
    private Optional<String> waitingFor = Optional.empty();

    Job(String id, Terms terms, LocalityPolicy locality, Context context) {
        this.id = id;
        this.terms = terms;
        this.locality = locality;
        this.context = context;
        this.lineage = new Lineage(id, locality, context);
        this.offer = terms.offers().getFirst();
        this.turn = context.nextTurn();
    }

    String id() {
        return id;
    }

    boolean isActive() {
        return active;
    }

    /** Whether the driver has closed it and its last attempt has ended. */
    boolean isOver() {
        return closed && attempts == 0;
    }

    boolean isExact() {
        return terms.isExact();
    }

    long memoryInUse() {
        return memoryInUse;
    }

    /** Its place in the queue, which it joins when it opens and whenever an attempt starts or ends. */
    long turn() {
        return turn;
    }

    /** How many attempts it has ever started there. */
    int attemptsOn(Executor executor) {
        return attemptsByExecutor.getOrDefault(executor.id(), 0);
    }

    int waitingTasks() {
        return lineage.stages().stream().mapToInt(StageRun::waitingTasks).sum();
    }

    /** The oldest stage that has a task waiting. */
    Optional<StageRun> nextStage() {
        return running().filter(stage -> stage.waitingTasks() > 0).findFirst();
    }

    /** The size of executor that its next task is for. */
    ExecutorSize nextSize() {
        return nextStage().map(this::sizeFor).orElse(offer.size());
    }

    /** Those of the ready executors on which its next task belongs. */
    List<Executor> eligible(List<Executor> ready) {
        ExecutorSize size = nextSize();
        if (!isExact()) {
            return ready.stream()
                    .filter(executor -> !size.memory().exceeds(executor.size().memory()))
                    .toList();
        }
        List<Executor> own = ready.stream()
                .filter(executor -> executor.size().equals(size))
                .limit(offer.executors())
                .toList();
        // Were the first to be ready given work, it could finish a small job before the others took part.
        return own.size() == offer.executors() ? own : List.of();
    }

    /** Whether it has run nothing for as long as an executor takes to start, and still has no room for its next task. */
    boolean isStalled(List<Executor> ready) {
        return !isExact()
                && attempts == 0
                && context.hasCome(lastMoved.plus(Forecast.HORIZON))
                && nextStage()
                        .filter(stage -> eligible(ready).stream()
                                .noneMatch(executor -> executor.room().fits(stage.demand())))
                        .isPresent();
    }

    /** Whether it cannot go on until an executor of this size is ready. */
    boolean isCountingOn(ExecutorSize size, List<Executor> ready) {
        return (attempts == 0 || waitingTasks() > 0)
                && nextSize().equals(size)
                && eligible(ready).isEmpty();
    }

    /** Largest first, since the tasks of the others can run on those too. */
    List<Need> needs() {
        if (isExact()) {
            return List.of(new Need(offer.size(), offer.executors(), true, "asks for exactly " + offer.executors()));
        }
        List<Need> needs = running()
                .map(stage -> stage.need(sizeFor(stage)))
                .map(need -> new Need(need.size(), Math.max(LEAST_NEED, need.executors()), false, need.reason()))
                .sorted(Comparator.comparingLong(need -> -need.size().memory().bytes()))
                .toList();
        return needs.isEmpty() ? List.of(new Need(offer.size(), LEAST_NEED, false, "is being planned")) : needs;
    }

    void submit(Stage stage) {
        lastMoved = context.now();
        whileActive(() -> lineage.add(stage));
    }

    /** Brings its stages' states up to date with what has happened. */
    void settle() {
        whileActive(lineage::settle);
        offer = Stream.concat(
                        running().map(stage -> terms.offerFor(stage.demand())),
                        isExact() ? Stream.of(offer) : Stream.empty())
                .max(Comparator.comparing(needed -> needed.size().memory()))
                .orElse(offer);
    }

    void start(StageRun stage, Executor executor, Grant grant) {
        stage.start(executor, grant, locality);
        attempts++;
        attemptsByExecutor.merge(executor.id(), 1, Integer::sum);
        memoryInUse += grant.memory().bytes();
        turn = context.nextTurn();
    }

    void succeeded(Attempt attempt, FromExecutor.TaskSucceeded report) {
        StageRun stage = attempt.stage();
        Optional<Failure> flaw = flaw(attempt, report.product());
        if (flaw.isPresent()) {
            failed(attempt, new FromExecutor.TaskFailed(attempt.id(), flaw.get(), report.activities()));
            return;
        }
        end(attempt);
        boolean announced = stage.isAnnounced();
        stage.win(attempt, report);
        if (stage.isAnnounced() && !announced) {
            deaths = 0;
        }
    }

    void failed(Attempt attempt, FromExecutor.TaskFailed report) {
        StageRun stage = attempt.stage();
        Failure failure = report.failure();
        boolean blameless = attempt.executor().hasCancelled(attempt.id())
                || (failure.code() == ErrorCode.SHUFFLE_LOST && !lineage.hasInputs(stage));
        end(attempt);
        stage.lose(attempt, report);
        if (failure.code() == ErrorCode.OUT_OF_MEMORY) {
            ranOutOfMemory(attempt, failure);
        } else if (!blameless) {
            heed(RetryPolicy.judgeFault(stage.countFault(attempt.id()), failure), stage);
        }
    }

    void spooled(AttemptId attempt, String address) {
        lineage.find(attempt.stage()).ifPresent(stage -> stage.output().spooled(attempt, address));
    }

    void loseOutput(Executor executor) {
        if (active) {
            lineage.lose(executor);
        }
    }

    /** Counts an exit that the scheduler did not ask for. Executors that lived together, as on one node, count once. */
    void executorDied(Executor executor, Failure reason) {
        if (!executor.requested().isBefore(lastDeath)) {
            deaths++;
            lastDeath = context.now();
        }
        RetryPolicy.judgeDeaths(deaths, reason).ifPresent(this::fail);
    }

    /** Tells the driver why its tasks wait, if that has changed. */
    void waitsFor(Optional<String> reason) {
        if (!reason.equals(waitingFor)) {
            waitingFor = reason;
            context.order(new Command.Waiting(id, reason));
        }
    }

    /** Does nothing if the job has already failed or been closed. */
    void fail(Failure failure) {
        if (active) {
            context.order(new Command.JobFailed(id, failure));
            cancelAttempts();
        }
    }

    void close() {
        closed = true;
        cancelAttempts();
    }

    private ExecutorSize sizeFor(StageRun stage) {
        return (isExact() ? offer : terms.offerFor(stage.demand())).size();
    }

    private Stream<StageRun> running() {
        return lineage.stages().stream().filter(stage -> stage.state() instanceof StageState.Running);
    }

    /** Why an attempt that reports success cannot count. */
    private static Optional<Failure> flaw(Attempt attempt, Product product) {
        Executor executor = attempt.executor();
        if (executor.hasCancelled(attempt.id())) {
            return Optional.of(new Failure(ErrorCode.CANCELLED, "It had been cancelled"));
        }
        if (!executor.isServing()) {
            return Optional.of(new Failure(ErrorCode.EXECUTOR_LOST, "Executor " + executor.id() + " was stopping"));
        }
        return attempt.stage().output().accepts(product)
                ? Optional.empty()
                : Optional.of(new Failure(ErrorCode.INTERNAL_ERROR, attempt.id() + " reported the wrong partitions"));
    }

    /** An attempt that can be given no more is not given up on while a neighbour may have been the cause. */
    private void ranOutOfMemory(Attempt attempt, Failure failure) {
        RetryPolicy.Verdict verdict = RetryPolicy.judgeMemory(attempt, failure, terms.largest());
        boolean spared = verdict instanceof RetryPolicy.GiveUp
                && attempt.executor().wasSharedAtExit()
                && RetryPolicy.hasTriesLeft(attempt.stage().countFault(attempt.id()));
        if (!spared) {
            heed(verdict, attempt.stage());
        }
    }

    private void heed(RetryPolicy.Verdict verdict, StageRun stage) {
        switch (verdict) {
            case RetryPolicy.Retry(DataSize memory) -> stage.raiseDemand(memory);
            case RetryPolicy.GiveUp(Failure last) -> fail(last);
        }
    }

    private void whileActive(Runnable step) {
        try {
            if (active) {
                step.run();
            }
        } catch (PintailException refused) {
            fail(refused.failure());
        }
    }

    private void cancelAttempts() {
        active = false;
        lineage.stages().stream()
                .flatMap(stage -> stage.attempts().stream())
                .forEach(attempt -> attempt.executor().cancel(attempt.id()));
    }

    private void end(Attempt attempt) {
        attempt.executor().end(attempt);
        attempts--;
        turn = context.nextTurn();
        lastMoved = context.now();
        memoryInUse -= attempt.grant().memory().bytes();
    }
}
