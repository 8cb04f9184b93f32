package dev.pintail.scheduler;

import dev.pintail.protocol.cluster.ClusterStatus;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.stage.Stage;
import dev.pintail.protocol.task.AttemptId;
import dev.pintail.protocol.task.ExecutorSize;
import dev.pintail.protocol.task.FromExecutor;
import dev.pintail.protocol.task.Metrics;
import dev.pintail.protocol.task.ToExecutor;
import dev.pintail.protocol.type.DataSize;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A scheduler on a fake clock, driven a step at a time, with a record of what it has ordered. */
final class Bench {
    static final Timeouts TIMEOUTS = new Timeouts(
            Duration.ofSeconds(60),
            Duration.ofSeconds(10),
            Duration.ofMinutes(5),
            Duration.ofSeconds(30),
            Duration.ofSeconds(20));
    static final ExecutorSize SMALL = size(1, "1g");
    static final ExecutorSize MEDIUM = size(2, "4g");
    static final ExecutorSize LARGE = size(4, "16g");
    static final Failure CRASH = new Failure(ErrorCode.EXECUTOR_LOST, "It crashed");

    /** An attempt that was sent and has not been answered. */
    record Sent(String executor, ToExecutor.RunTask task) {
        AttemptId id() {
            return task.id();
        }
    }

    private final Capacity capacity;
    private final Scheduler scheduler;
    private final List<Command> commands = new ArrayList<>();
    private final List<Sent> running = new ArrayList<>();
    private final List<String> starting = new ArrayList<>();
    private final List<String> frozen = new ArrayList<>();
    private Instant now = Instant.EPOCH;

    Bench(int cores, String memory) {
        this(Capacity.of(size(cores, memory)));
    }

    Bench(Capacity capacity) {
        this.capacity = capacity;
        this.scheduler = new Scheduler(capacity, TIMEOUTS, () -> now);
        tell(new Event.DeadlineReached());
    }

    /** Three classes, under this limit. */
    static Bench withClasses(int cores, String memory) {
        return new Bench(new Capacity(List.of(SMALL, MEDIUM, LARGE), size(cores, memory), 0));
    }

    static ExecutorSize size(int cores, String memory) {
        return new ExecutorSize(cores, DataSize.parse(memory));
    }

    void open(String job) {
        openFor(job, Capacity.DEFAULT_TENANT);
    }

    void openFor(String job, String tenant) {
        tell(new Event.OpenJob(job, capacity.terms(tenant, JobSettings.DEFAULT), 0));
    }

    void open(String job, int executors) {
        tell(new Event.OpenJob(
                job, capacity.terms(Capacity.DEFAULT_TENANT, new JobSettings(null, executors, null, null)), 0));
    }

    /** It answers no more pings. */
    void freeze(String executor) {
        frozen.add(executor);
    }

    /** Opens a job that names no number of executors, submits a stage, and makes ready whatever starts. */
    void run(String job, Stage stage) {
        open(job);
        submit(job, stage);
        readyAll();
    }

    /** Opens a job, and makes its executors ready. */
    void openReady(String job, int executors) {
        open(job, executors);
        readyAll();
    }

    void submit(String job, Stage stage) {
        tell(new Event.SubmitStage(job, stage, List.of()));
    }

    void close(String job) {
        tell(new Event.CloseJob(job));
    }

    void ready(String executor) {
        starting.remove(executor);
        tell(new Event.ExecutorReported(executor, new FromExecutor.Ready(executor, "grpc://" + executor)));
    }

    void readyAll() {
        List.copyOf(starting).forEach(this::ready);
    }

    void exit(String executor, Failure reason) {
        starting.remove(executor);
        running.removeIf(sent -> sent.executor().equals(executor));
        tell(new Event.ExecutorExited(executor, reason));
    }

    void succeed(Sent sent, Product product) {
        succeed(sent, product, Metrics.NONE);
    }

    void succeed(Sent sent, Product product, Metrics metrics) {
        answer(sent, new FromExecutor.TaskSucceeded(sent.id(), product, metrics));
    }

    void print(Sent sent, String text) {
        tell(new Event.ExecutorReported(sent.executor(), new FromExecutor.TaskPrinted(sent.id(), text)));
    }

    void fail(Sent sent, ErrorCode code) {
        answer(sent, new FromExecutor.TaskFailed(sent.id(), new Failure(code, "It failed")));
    }

    /** Fails an attempt for want of this output. */
    void lose(Sent sent, AttemptId output) {
        answer(
                sent,
                new FromExecutor.TaskFailed(
                        sent.id(), new Failure(ErrorCode.SHUFFLE_LOST, "Gone"), List.of(), List.of(output)));
    }

    /** Lets every attempt succeed, oldest first, until none runs. */
    List<Sent> drain(Product product) {
        List<Sent> drained = new ArrayList<>();
        while (!running.isEmpty()) {
            drained.add(oldest());
            succeed(oldest(), product);
        }
        return drained;
    }

    /** Moves the clock on, through every deadline on the way. */
    void pass(Duration time) {
        Instant end = now.plus(time);
        for (Instant next = scheduler.nextDeadline().orElse(Instant.MAX);
                !next.isAfter(end);
                next = scheduler.nextDeadline().orElse(Instant.MAX)) {
            now = next;
            tell(new Event.DeadlineReached());
        }
        now = end;
    }

    void report(String executor, FromExecutor report) {
        tell(new Event.ExecutorReported(executor, report));
    }

    ClusterStatus status() {
        return scheduler.status();
    }

    List<ExecutorSize> started() {
        return ordered(Command.StartExecutor.class).stream()
                .map(Command.StartExecutor::size)
                .toList();
    }

    ExecutorSize sizeOf(Sent sent) {
        return ordered(Command.StartExecutor.class).stream()
                .filter(start -> start.executor().equals(sent.executor()))
                .findFirst()
                .orElseThrow()
                .size();
    }

    /** The executors that have been sent this message. */
    List<String> told(ToExecutor message) {
        return ordered(Command.Send.class).stream()
                .filter(send -> send.message().equals(message))
                .map(Command.Send::executor)
                .toList();
    }

    List<String> dismissed() {
        return told(new ToExecutor.Dismiss());
    }

    List<String> reasons() {
        return ordered(Command.Decided.class).stream()
                .map(decided -> decided.decision().reason())
                .toList();
    }

    Optional<String> waitingFor() {
        return ordered(Command.Waiting.class).getLast().reason();
    }

    Sent oldest() {
        return running.getFirst();
    }

    List<Sent> running() {
        return List.copyOf(running);
    }

    <T extends Command> List<T> ordered(Class<T> kind) {
        return commands.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    List<Failure> failures() {
        return ordered(Command.JobFailed.class).stream()
                .map(Command.JobFailed::failure)
                .toList();
    }

    private void answer(Sent sent, FromExecutor report) {
        running.remove(sent);
        tell(new Event.ExecutorReported(sent.executor(), report));
    }

    void tell(Event event) {
        List<Event> pongs = new ArrayList<>();
        for (Command command : scheduler.handle(event)) {
            commands.add(command);
            if (command instanceof Command.Send(String executor, ToExecutor.RunTask task)) {
                running.add(new Sent(executor, task));
            } else if (command instanceof Command.StartExecutor start) {
                starting.add(start.executor());
            } else if (command instanceof Command.Send(String executor, ToExecutor.Ping(long number))
                    && !frozen.contains(executor)) {
                pongs.add(new Event.ExecutorReported(executor, new FromExecutor.Pong(number, unanswered())));
            }
        }
        pongs.forEach(this::tell);
    }

    /** A test answers for the executors, so whatever it has not answered they are still busy with. */
    private List<AttemptId> unanswered() {
        return ordered(Command.AttemptChanged.class).stream()
                .map(changed -> changed.status().id())
                .toList();
    }
}
