package dev.pintail.executor.task;

import dev.pintail.executor.kernel.Kernel;
import dev.pintail.executor.kernel.KernelErrors;
import dev.pintail.executor.kernel.KernelSettings;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.stage.Fragment;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.task.FromExecutor;
import dev.pintail.protocol.task.Metrics;
import dev.pintail.protocol.task.ToExecutor.RunTask;
import dev.pintail.protocol.type.DataSize;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** One try at one task, from its order to its report. */
final class Attempt {
    private static final AtomicLong STARTED = new AtomicLong();

    private final RunTask task;
    private final Services services;
    private final Cancellation cancellation = new Cancellation();
    private final Path spillFolder;
    private final Path outputFile;

    Attempt(RunTask task, Services services) {
        this.task = task;
        this.services = services;
        long number = STARTED.incrementAndGet();
        this.spillFolder = services.folder().resolve(number + ".spill");
        this.outputFile = services.folder().resolve(number + ".output");
    }

    /** Runs to the end, frees all but the output, and says how it went. */
    FromExecutor run() {
        // Storage is cancelled by an interrupt.
        cancellation.onCancel(Thread.currentThread()::interrupt);
        try {
            return succeed();
        } catch (RuntimeException | Error e) {
            return new FromExecutor.TaskFailed(task.id(), cancellation.end() ? KernelErrors.CANCELLED : explain(e));
        } finally {
            cancellation.end();
            // The interrupt has done its work, and must not reach whatever sends the report.
            Thread.interrupted();
        }
    }

    /** Makes the attempt stop soon, without waiting for it. */
    void cancel() {
        cancellation.cancel();
    }

    private FromExecutor succeed() {
        long start = System.nanoTime();
        try (TaskInputs inputs = new TaskInputs(task, services);
                TaskOutput output = TaskOutput.of(task, services, outputFile)) {
            inputs.open(cancellation);
            long rows;
            DataSize spilled;
            try (Kernel kernel = services.kernels().take(services.allocator())) {
                cancellation.onCancel(kernel::cancel);
                kernel.configure(settings(inputs));
                inputs.addTo(kernel);
                rows = output.fill(kernel);
                spilled = Files.exists(spillFolder) ? kernel.spilled() : DataSize.ZERO;
            } finally {
                inputs.checkUnchanged();
            }
            Product product = output.deliver(rows);
            DataSize shuffled = product.partitions().stream()
                    .map(Product.PartitionSize::size)
                    .reduce(DataSize.ZERO, DataSize::plus);
            Duration time = Duration.ofNanos(System.nanoTime() - start);
            return new FromExecutor.TaskSucceeded(
                    task.id(),
                    product,
                    new Metrics(time, inputs.storageBytes(), shuffled, inputs.flightBytes(), spilled));
        }
    }

    private KernelSettings settings(TaskInputs inputs) {
        List<Path> files =
                Stream.concat(inputs.files().stream(), Stream.of(outputFile)).toList();
        Fragment fragment = task.fragment();
        return new KernelSettings(
                task.cores(), task.memory(), spillFolder, files, fragment.joinsOrdered(), fragment.keepsOrder());
    }

    private Failure explain(Throwable thrown) {
        Failure failure = Failure.of(thrown);
        if (failure.code() == ErrorCode.INTERNAL_ERROR) {
            System.getLogger(Attempt.class.getName())
                    .log(System.Logger.Level.ERROR, "Task " + task.id() + " failed", thrown);
        }
        return failure;
    }
}
