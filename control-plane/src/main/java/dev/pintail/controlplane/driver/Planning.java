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
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A job's planning thread. Planning recurses deeply and does not heed interrupts, so it gets a platform thread with a
 * large stack, and the driver, which waits for it, can walk away when the job is stopped. That thread never touches the
 * cluster: the driver runs its probes.
 */
final class Planning implements AutoCloseable {
    static final ThreadFactory THREADS = Thread.ofPlatform()
            .name("planner-", 0)
            .daemon()
            .stackSize(DataSize.ofMebibytes(64).bytes())
            .factory();

    private final ExecutorService thread = Executors.newSingleThreadExecutor(THREADS);
    private final AtomicInteger stageIds = new AtomicInteger();
    private final Supplier<JobRun> run;

    /** What the driver is woken for: a probe to run, or nothing when the step that it waits for is done. */
    private final BlockingQueue<Optional<PendingProbe>> calls = new LinkedBlockingQueue<>();

    /** Takes the run for probes, which is asked for only when there is one. */
    Planning(Supplier<JobRun> run) {
        this.run = run;
    }

    int nextStageId() {
        return stageIds.incrementAndGet();
    }

    /** Called by the driver: takes a step on the planning thread, and runs the probes that it asks for meanwhile. */
    <T> T call(Supplier<T> step) throws InterruptedException {
        Future<T> result = thread.submit(() -> {
            try {
                PlannerWarmUp.await();
                return step.get();
            } finally {
                calls.add(Optional.empty());
            }
        });
        for (Optional<PendingProbe> call = calls.take(); call.isPresent(); call = calls.take()) {
            run.get().submit(call.get().stage());
            call.get().answer().complete(run.get().awaitFinished().product());
        }
        return await(result);
    }

    /** Called within a step: has the driver run a stage, and returns its answer. */
    List<List<@Nullable String>> probe(Fragment fragment, List<Slice> tasks) {
        PendingProbe probe = new PendingProbe(
                new Stage(nextStageId(), "infer schema", fragment, tasks, Demand.LEAST), new CompletableFuture<>());
        calls.add(Optional.of(probe));
        try {
            return await(probe.answer()).answer();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new PintailException(ErrorCode.CANCELLED, "The job ended while it was being planned", e);
        }
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }

    private static <T> T await(Future<T> future) throws InterruptedException {
        try {
            return future.get();
        } catch (ExecutionException e) {
            Throwables.throwIfUnchecked(Objects.requireNonNull(e.getCause()));
            throw new IllegalStateException(e.getCause());
        }
    }

    private record PendingProbe(Stage stage, CompletableFuture<Product> answer) {}
}
