package dev.pintail.executor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.task.FromExecutor;
import dev.pintail.protocol.task.ToExecutor;
import dev.pintail.protocol.task.ToExecutor.RunTask;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** An executor under test, as the control plane sees it. */
public abstract class Reports {
    private final BlockingQueue<FromExecutor> reports = new LinkedBlockingQueue<>();

    private final BlockingQueue<FromExecutor.TaskPrinted> printed = new LinkedBlockingQueue<>();

    public abstract void send(ToExecutor order);

    public abstract String address();

    protected final void receive(FromExecutor report) {
        if (report instanceof FromExecutor.TaskPrinted text) {
            printed.add(text);
        } else {
            reports.add(report);
        }
    }

    public final FromExecutor next() {
        try {
            return Objects.requireNonNull(reports.poll(5, TimeUnit.MINUTES), "No report came");
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    /** The texts that have come since this was last called. */
    public final List<String> printed() {
        List<FromExecutor.TaskPrinted> taken = new ArrayList<>();
        printed.drainTo(taken);
        return taken.stream().map(FromExecutor.TaskPrinted::text).toList();
    }

    public final String awaitPrinted() throws InterruptedException {
        return printed.take().text();
    }

    public final List<FromExecutor> unread() {
        return List.copyOf(reports);
    }

    public final FromExecutor.TaskSucceeded succeed(RunTask task) {
        send(task);
        FromExecutor report = next();
        assertThat(report).isInstanceOf(FromExecutor.TaskSucceeded.class);
        return (FromExecutor.TaskSucceeded) report;
    }

    public final Orders.Written write(RunTask task) {
        return new Orders.Written(task, address(), succeed(task));
    }

    /** The one column of a query's answer. */
    public final List<String> answer(Orders query) {
        return succeed(query.toAnswer()).product().answer().stream()
                .map(List::getFirst)
                .toList();
    }

    public final Failure fail(RunTask task) {
        send(task);
        return nextFailure();
    }

    public final Failure nextFailure() {
        FromExecutor report = next();
        assertThat(report).isInstanceOf(FromExecutor.TaskFailed.class);
        return ((FromExecutor.TaskFailed) report).failure();
    }
}
