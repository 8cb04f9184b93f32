package dev.pintail.executor.task;

import dev.pintail.executor.code.Printout;
import dev.pintail.executor.code.UserFailures;
import dev.pintail.executor.kernel.KernelErrors;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.task.FromExecutor;
import dev.pintail.protocol.task.Metrics;
import dev.pintail.protocol.task.ToExecutor.RunTask;
import dev.pintail.protocol.type.DataSize;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** One try at one task, from its order to its report. */
final class Attempt {
    private static final AtomicLong STARTED = new AtomicLong();
    private static final int MOST_FILES_NAMED = 3;

    private final RunTask task;
    private final Services services;
    private final Printout printout;
    private final Cancellation cancellation = new Cancellation();
    private final Path scratch;

    /** What the attempt's code prints is reported as it runs. */
    Attempt(RunTask task, Services services, Consumer<FromExecutor> reports) {
        this.task = task;
        this.services = services;
        this.printout = new Printout(text -> reports.accept(new FromExecutor.TaskPrinted(task.id(), text)));
        this.scratch = services.folder().resolve(Long.toString(STARTED.incrementAndGet()));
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
            printout.close();
        }
    }

    /** Makes the attempt stop soon, without waiting for it. */
    void cancel() {
        cancellation.cancel();
    }

    private FromExecutor succeed() {
        long start = System.nanoTime();
        Path drafts = Path.of(scratch + ".output");
        try (TaskInputs inputs = new TaskInputs(task, services);
                TaskOutput output = TaskOutput.of(task, services, drafts)) {
            Chain chain = new Chain(task, services, scratch, printout);
            long rows;
            try (chain) {
                Query query = chain.open(inputs, drafts);
                cancellation.onCancel(chain::cancel);
                rows = output.fill(query);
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
                    new Metrics(
                            time,
                            inputs.storageBytes(),
                            shuffled,
                            inputs.flightBytes(),
                            chain.spilled(),
                            DataSize.ZERO,
                            chain.tallies()));
        }
    }

    private Failure explain(Throwable thrown) {
        if (UserFailures.isOutOfMemory(thrown)) {
            return UserFailures.HEAP_EXHAUSTED;
        }
        Failure failure = Failure.of(thrown);
        if (failure.code() == ErrorCode.INTERNAL_ERROR) {
            System.getLogger(Attempt.class.getName())
                    .log(System.Logger.Level.ERROR, "Task " + task.id() + " failed", thrown);
        }
        return failure.origin() != null || failure.code() == ErrorCode.USER_CODE_FAILED ? withInput(failure) : failure;
    }

    private Failure withInput(Failure failure) {
        List<String> files = TaskInputs.locations(task);
        if (files.isEmpty()) {
            return failure;
        }
        String named = files.stream().limit(MOST_FILES_NAMED).collect(Collectors.joining(", "));
        String rest = files.size() > MOST_FILES_NAMED ? " and " + (files.size() - MOST_FILES_NAMED) + " more" : "";
        String input = files.size() == 1 ? named : "one of " + named + rest;
        // Further lines are stack frames and causes.
        int firstLineEnd = (failure.message() + "\n").indexOf('\n');
        String message = new StringBuilder(failure.message())
                .insert(firstLineEnd, " (while reading " + input + ")")
                .toString();
        return new Failure(failure.code(), message, failure.origin());
    }
}
