package dev.pintail.scheduler;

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

/** A scheduler on a fake clock, driven a step at a time, with a record of what it has ordered. */
final class Bench {
    static final Timeouts TIMEOUTS =
            new Timeouts(Duration.ofSeconds(60), Duration.ofSeconds(10), Duration.ofMinutes(5));
    static final Failure CRASH = new Failure(ErrorCode.EXECUTOR_LOST, "It crashed");

    /** An attempt that was sent and has not been answered. */
    record Sent(String executor, ToExecutor.RunTask task) {
        AttemptId id() {
            return task.id();
        }
    }

    private final ExecutorSize capacity;
    private final List<Command> commands = new ArrayList<>();
    private final List<Sent> running = new ArrayList<>();
    private final List<String> starting = new ArrayList<>();
    private Instant now = Instant.EPOCH;
    private final Scheduler scheduler = new Scheduler(TIMEOUTS, () -> now);

    Bench(int cores, String memory) {
        capacity = new ExecutorSize(cores, DataSize.parse(memory));
    }

    void open(String job, int executors) {
        tell(new Event.OpenJob(job, Allocation.of(new JobSettings(null, executors, null, null), capacity)));
    }

    /** Opens a job, and makes its executors ready. */
    void openReady(String job, int executors) {
        open(job, executors);
        readyAll();
    }

    void submit(String job, Stage stage) {
        tell(new Event.SubmitStage(job, stage));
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

    /** Lets every attempt succeed, oldest first, until none runs. */
    List<Sent> drain(Product product) {
        List<Sent> drained = new ArrayList<>();
        while (!running.isEmpty()) {
            drained.add(oldest());
            succeed(oldest(), product);
        }
        return drained;
    }

    /** Moves the clock to the next deadline, and says how far that was. */
    Duration reachDeadline() {
        Instant before = now;
        now = scheduler.nextDeadline().orElseThrow();
        tell(new Event.DeadlineReached());
        return Duration.between(before, now);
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

    private void tell(Event event) {
        for (Command command : scheduler.handle(event)) {
            commands.add(command);
            if (command instanceof Command.Send(String executor, ToExecutor.RunTask task)) {
                running.add(new Sent(executor, task));
            } else if (command instanceof Command.StartExecutor start) {
                starting.add(start.executor());
            }
        }
    }
}
