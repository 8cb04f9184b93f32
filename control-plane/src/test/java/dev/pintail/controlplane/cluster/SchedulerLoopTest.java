package dev.pintail.controlplane.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.controlplane.cluster.pool.ExecutorPool;
import dev.pintail.controlplane.cluster.pool.ProgramLaunch;
import dev.pintail.controlplane.cluster.pool.ProgramWatcher;
import dev.pintail.controlplane.cluster.pool.RunningProgram;
import dev.pintail.controlplane.tenant.Tenant;
import dev.pintail.controlplane.tenant.Tenants;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.job.StageStatus;
import dev.pintail.protocol.stage.Demand;
import dev.pintail.protocol.stage.Fragment;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.stage.Slice;
import dev.pintail.protocol.stage.Stage;
import dev.pintail.protocol.task.AttemptId;
import dev.pintail.protocol.task.ExecutorSize;
import dev.pintail.protocol.task.FromExecutor;
import dev.pintail.protocol.task.Metrics;
import dev.pintail.protocol.task.ToExecutor;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.scheduler.Capacity;
import dev.pintail.scheduler.Timeouts;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class SchedulerLoopTest {
    private static final Duration NEVER = Duration.ofHours(1);
    private static final Product PRODUCT = new Product(1, List.of(), List.of(List.of("42")), List.of());
    private static final Stage STAGE = new Stage(
            3,
            "answer",
            new Fragment("SELECT 42", List.of(), List.of(), new Output.Answer(), false),
            List.of(new Slice(List.of())),
            Demand.LEAST);
    private static final Capacity CAPACITY = Capacity.of(new ExecutorSize(2, DataSize.parse("2g")));

    private final BlockingQueue<ToExecutor> orders = new LinkedBlockingQueue<>();
    private final CompletableFuture<Void> started = new CompletableFuture<>();
    private final CompletableFuture<Void> streamClosed = new CompletableFuture<>();
    private final AtomicBoolean poolClosed = new AtomicBoolean();
    private SchedulerLoop loop = SchedulerLoop.start(
            new OneExecutor(), CAPACITY, new Timeouts(NEVER, NEVER, NEVER, NEVER, NEVER), Tenants.of());

    @AfterEach
    void shutDown() {
        loop.shutDown();
    }

    @Test
    void anExecutorConnectsOnceAndOnlyIfItWasStarted() throws InterruptedException {
        JobRun run = loop.open("job", 0, Tenant.DEFAULT, JobSettings.DEFAULT, new RunListener() {});
        begin(run);

        assertThat(loop.connected("executor-1", new Orders())).isFalse();
        assertThat(loop.connected("executor-2", new Orders())).isFalse();
    }

    @Test
    void handingOverEndsTheStreamsAndLeavesTheExecutorsAndTheirOutput() throws InterruptedException {
        JobRun run = loop.open("job", 0, Tenant.DEFAULT, JobSettings.DEFAULT, new RunListener() {});
        begin(run);

        loop.handOver();
        assertFails(run, ErrorCode.SERVICE_UNAVAILABLE);
        run.close();

        assertThat(streamClosed).isDone();
        assertThat(poolClosed).isFalse();
        assertThat(orders).isEmpty();
    }

    @Test
    void returnsAFinishedStageAfterItsProgress() throws InterruptedException {
        List<StageStatus> progress = new CopyOnWriteArrayList<>();
        try (JobRun run = loop.open("job", 0, Tenant.DEFAULT, JobSettings.DEFAULT, onStage(progress::add))) {
            loop.reported("executor-1", new FromExecutor.TaskSucceeded(begin(run), PRODUCT, Metrics.NONE));

            assertThat(run.awaitFinished()).isEqualTo(new FinishedStage(3, PRODUCT, Demand.LEAST));
            assertThat(progress.getLast().finishedTasks()).isEqualTo(1);
            assertThatThrownBy(run::awaitFinished).isInstanceOf(IllegalStateException.class);
        }
        assertThat(orders).containsExactly(new ToExecutor.ReleaseJob("job"));
    }

    @Test
    void anInterruptedDriverStillWaitsForItsAttemptsToStop() throws InterruptedException {
        JobRun run = open();
        AttemptId attempt = begin(run);
        CompletableFuture<Boolean> stillInterrupted = CompletableFuture.supplyAsync(
                () -> {
                    Thread.currentThread().interrupt();
                    run.close();
                    return Thread.interrupted();
                },
                Thread::startVirtualThread);

        assertThat(orders.take()).isEqualTo(new ToExecutor.CancelTask(attempt));
        assertThat(stillInterrupted).isNotDone();
        loop.reported("executor-1", new FromExecutor.TaskFailed(attempt, new Failure(ErrorCode.CANCELLED, "Stopped")));
        assertThat(stillInterrupted.join()).isTrue();
    }

    @Test
    void passesOnWhatATaskPrintsBeforeItsStageFinishes() throws InterruptedException {
        List<FromExecutor.TaskPrinted> printed = new CopyOnWriteArrayList<>();
        RunListener listener = new RunListener() {
            @Override
            public void printed(FromExecutor.TaskPrinted lines) {
                printed.add(lines);
            }
        };
        try (JobRun run = loop.open("job", 0, Tenant.DEFAULT, JobSettings.DEFAULT, listener)) {
            FromExecutor.TaskPrinted lines = new FromExecutor.TaskPrinted(begin(run), "hello");
            loop.reported("executor-1", lines);
            loop.reported("executor-1", new FromExecutor.TaskSucceeded(lines.id(), PRODUCT, Metrics.NONE));
            run.awaitFinished();

            assertThat(printed).containsExactly(lines);
        }
    }

    @Test
    void throwsTheFailureOfATask() throws InterruptedException {
        try (JobRun run = open()) {
            loop.reported(
                    "executor-1", new FromExecutor.TaskFailed(begin(run), new Failure(ErrorCode.BAD_FILE, "Torn")));

            assertFails(run, ErrorCode.BAD_FILE);
        }
    }

    @Test
    void aFaultyListenerFailsItsJob() {
        try (JobRun run = loop.open("job", 0, Tenant.DEFAULT, JobSettings.DEFAULT, onStage(_ -> {
            throw new PintailException(ErrorCode.SERVICE_UNAVAILABLE, "No store");
        }))) {
            run.submit(STAGE);

            assertFails(run, ErrorCode.SERVICE_UNAVAILABLE);
        }
    }

    @Test
    void shuttingDownCancelsOpenJobsAndLaterOnes() throws InterruptedException {
        try (JobRun run = open()) {
            begin(run);
            loop.shutDown();

            assertThat(poolClosed).isTrue();
            assertFails(run, ErrorCode.CANCELLED);
        }
        try (JobRun late = open()) {
            assertFails(late, ErrorCode.CANCELLED);
        }
    }

    @Test
    void wakesForADeadline() {
        loop.shutDown();
        loop = SchedulerLoop.start(
                new OneExecutor(),
                CAPACITY,
                new Timeouts(Duration.ofMillis(20), NEVER, NEVER, NEVER, NEVER),
                Tenants.of());
        try (JobRun run = open()) {
            run.submit(STAGE);

            assertFails(run, ErrorCode.EXECUTOR_LOST);
        }
    }

    private JobRun open() {
        return loop.open("job", 0, Tenant.DEFAULT, JobSettings.DEFAULT, new RunListener() {});
    }

    private static RunListener onStage(Consumer<StageStatus> listener) {
        return new RunListener() {
            @Override
            public void stageChanged(StageStatus stage) {
                listener.accept(stage);
            }
        };
    }

    private AttemptId begin(JobRun run) throws InterruptedException {
        started.join();
        assertThat(loop.connected("executor-1", new Orders())).isTrue();
        loop.reported("executor-1", new FromExecutor.Ready("executor-1", "grpc://unused"));
        run.submit(STAGE);
        return ((ToExecutor.RunTask) orders.take()).id();
    }

    private static void assertFails(JobRun run, ErrorCode code) {
        assertThatThrownBy(run::awaitFinished)
                .isInstanceOfSatisfying(
                        PintailException.class,
                        e -> assertThat(e.failure().code()).isEqualTo(code));
    }

    private final class Orders implements ExecutorStream {
        @Override
        public void send(List<ToExecutor> sent) {
            sent.stream().filter(order -> !(order instanceof ToExecutor.Ping)).forEach(orders::add);
        }

        @Override
        public void close() {
            streamClosed.complete(null);
        }
    }

    /** A pool whose executor the test plays. */
    private final class OneExecutor implements ExecutorPool {
        private final CompletableFuture<Failure> stopped = new CompletableFuture<>();

        @Override
        public CompletionStage<Failure> start(
                String executor, Tenant tenant, ExecutorSize size, Consumer<String> delayed) {
            started.complete(null);
            return stopped;
        }

        @Override
        public RunningProgram start(ProgramLaunch launch, ProgramWatcher watcher) {
            throw new AssertionError("The scheduler starts no programs");
        }

        @Override
        public void stop(String executor) {
            stopped.complete(new Failure(ErrorCode.EXECUTOR_LOST, "Stopped"));
        }

        @Override
        public void close() {
            poolClosed.set(true);
        }
    }
}
