package dev.pintail.controlplane.driver;

import com.google.common.base.Throwables;
import dev.pintail.controlplane.cluster.JobRun;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.stage.Demand;
import dev.pintail.protocol.stage.Fragment;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.stage.Slice;
import dev.pintail.protocol.stage.Stage;
import dev.pintail.protocol.type.DataSize;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A job's planning thread. Planning recurses deeply, so it gets a platform thread with a large stack. The driver,
 * which waits for it, can walk away when the job is stopped, and closing then interrupts it, which the planner heeds.
 * That thread never touches the cluster: the driver runs its probes.
 */
final class Planning implements AutoCloseable {
    static final ThreadFactory THREADS = Thread.ofPlatform()
            .name("planner-", 0)
            .daemon()
            .stackSize(DataSize.ofMebibytes(64).bytes())
            .factory();

    /** Of processor time, so that neither a busy machine nor a slow listing counts. */
    private static final Duration LONGEST_STEP = Duration.ofSeconds(60);

    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(500);

    private final Duration longestStep;
    private final ExecutorService thread = Executors.newSingleThreadExecutor(THREADS);
    private final AtomicInteger stageIds = new AtomicInteger();
    private final Supplier<JobRun> run;

    private final BlockingQueue<Call> calls = new LinkedBlockingQueue<>();

    /** Takes the run for probes, which is asked for only when there is one. */
    Planning(Supplier<JobRun> run) {
        this(run, LONGEST_STEP);
    }

    Planning(Supplier<JobRun> run, Duration longestStep) {
        this.run = run;
        this.longestStep = longestStep;
    }

    int nextStageId() {
        return stageIds.incrementAndGet();
    }

    /** Called by the driver: takes a step on the planning thread, and runs the probes that it asks for meanwhile. */
    <T> T call(Supplier<T> step) throws InterruptedException {
        StepClock watch = new StepClock();
        Future<T> result = thread.submit(() -> {
            try {
                watch.attach();
                PlannerWarmUp.await();
                return step.get();
            } finally {
                calls.add(new StepDone());
            }
        });
        while (nextCall(watch) instanceof PendingProbe(Stage stage, CompletableFuture<Product> answer)) {
            run.get().submit(stage);
            answer.complete(run.get().awaitFinished().product());
        }
        return await(result);
    }

    /** Called within a step: has the driver run a stage, and returns its answer. */
    List<List<@Nullable String>> probe(Fragment fragment, List<Slice> tasks) {
        return run(new Stage(
                        nextStageId(),
                        fragment.inputs().isEmpty() ? "prune partitions" : "infer schema",
                        fragment,
                        tasks,
                        Demand.LEAST))
                .answer();
    }

    /** Called within a step: has the driver run a stage, and returns what it produced. */
    Product run(Stage stage) {
        PendingProbe probe = new PendingProbe(stage, new CompletableFuture<>());
        calls.add(probe);
        try {
            return await(probe.answer());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new PintailException(ErrorCode.CANCELLED, "The job ended while it was being planned", e);
        }
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }

    private Call nextCall(StepClock watch) throws InterruptedException {
        while (true) {
            Call call = calls.poll(BETWEEN_LOOKS.toMillis(), TimeUnit.MILLISECONDS);
            if (call != null) {
                return call;
            }
            if (watch.used().compareTo(longestStep) > 0) {
                throw new PintailException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "The query takes over " + longestStep.toSeconds()
                                + " s of processor time to plan. Split it into several");
            }
        }
    }

    private static <T> T await(Future<T> future) throws InterruptedException {
        try {
            return future.get();
        } catch (ExecutionException e) {
            Throwables.throwIfUnchecked(Objects.requireNonNull(e.getCause()));
            throw new IllegalStateException(e.getCause());
        }
    }

    /** The processor time of one step, from the first look at it. A quick step is never looked at, and so costs nothing. */
    private static final class StepClock {
        private volatile @Nullable Thread worker;
        private @Nullable Duration atFirstLook;

        void attach() {
            worker = Thread.currentThread();
        }

        Duration used() {
            Thread attached = worker;
            if (attached == null) {
                return Duration.ZERO;
            }
            Duration now = Duration.ofNanos(ManagementFactory.getThreadMXBean().getThreadCpuTime(attached.threadId()));
            atFirstLook = Objects.requireNonNullElse(atFirstLook, now);
            return now.minus(atFirstLook);
        }
    }

    /** What the driver is woken for. */
    private sealed interface Call {}

    private record PendingProbe(Stage stage, CompletableFuture<Product> answer) implements Call {}

    private record StepDone() implements Call {}
}
