package dev.pintail.cli.session;

import dev.pintail.cli.display.JobView;
import dev.pintail.cli.display.Progress;
import dev.pintail.cli.terminal.Messages;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.job.JobRequest;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.job.JobState;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.protocol.job.Outcome;
import dev.pintail.protocol.json.Json;
import dev.pintail.protocol.task.Metrics;
import dev.pintail.sdk.client.ServiceClient;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A command's use of a service. One thread runs jobs, one at a time, and any other may cancel the current one. */
public final class Connection implements AutoCloseable {
    private static final Duration CANCEL_LIMIT = Duration.ofSeconds(10);

    private final Supplier<ServiceClient> connect;
    private final Messages messages;
    /** Held from before a job is submitted until its id is known, so that no cancellation falls between the two. */
    private final Object submission = new Object();

    private volatile @Nullable ServiceClient client;
    private volatile @Nullable Attached attached;
    private volatile boolean closed;

    private record Attached(String id, CompletableFuture<JobStatus> ending) {}

    /** Takes the means to get a client, which is used when one is first needed and may wait for the service. */
    public Connection(Supplier<ServiceClient> connect, Messages messages) {
        this.connect = connect;
        this.messages = messages;
    }

    /** Waits for the service if it is still starting. */
    public ServiceClient client() {
        if (client == null) {
            try (Progress _ = Progress.start(messages, "Starting")) {
                loadJsonSupport();
                client = connect.get();
            }
        }
        return client;
    }

    /** Runs a job to its end, showing its progress. */
    public JobStatus run(JobRequest request) {
        ServiceClient service = client();
        Attached job;
        synchronized (submission) {
            if (closed || Thread.interrupted()) {
                throw new PintailException(ErrorCode.CANCELLED, "The statement was cancelled");
            }
            job = new Attached(service.submit(request).id(), new CompletableFuture<>());
            attached = job;
        }
        try {
            JobStatus last = watch(job.id());
            job.ending().complete(last);
            return last;
        } catch (PintailException e) {
            job.ending().completeExceptionally(e);
            throw e;
        } finally {
            attached = null;
        }
    }

    /** Waits for a job to end, showing its progress. Leaving early does not cancel it. */
    public JobStatus watch(String id) {
        ServiceClient service = client();
        try (Progress progress = Progress.start(messages, "Planning")) {
            return service.follow(id, progress::show);
        }
    }

    /** Asks for the job in {@link #run}, if any, to be cancelled. */
    public void cancel() {
        currentJob().ifPresent(job -> client().cancel(job.id()));
    }

    /** Starts no more jobs. If one is running, cancels it and says how it ended: it may have committed first. */
    @Override
    public void close() {
        closed = true;
        // On a thread of its own, so that a service that hangs cannot keep the command from ending.
        FutureTask<Optional<JobStatus>> cancellation =
                new FutureTask<>(() -> currentJob().map(this::cancelAndWait));
        Thread.ofPlatform().daemon().name("cancel").start(cancellation);
        try {
            cancellation
                    .get(CANCEL_LIMIT.toMillis(), TimeUnit.MILLISECONDS)
                    .map(JobView::ending)
                    .ifPresent(messages::println);
        } catch (ExecutionException | TimeoutException e) {
            messages.println("The service did not confirm that the job was cancelled. See 'pintail jobs list'");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private Optional<Attached> currentJob() {
        synchronized (submission) {
            return Optional.ofNullable(attached);
        }
    }

    private JobStatus cancelAndWait(Attached job) {
        try {
            client().cancel(job.id());
        } catch (PintailException ignored) {
            // A signal to the whole process group stops an embedded service too. It then takes no request, but it
            // cancels its jobs and tells those who follow them.
        }
        return job.ending().join();
    }

    /** The first use of JSON is slow. Done here, it overlaps the service's start and stays out of any timing. */
    private static void loadJsonSupport() {
        Json.write(JobRequest.ofSql("", Map.of(), JobSettings.DEFAULT));
        Outcome rows = new Outcome.Rows(List.of(), 0);
        JobStatus sample = new JobStatus(
                "", "", JobState.SUCCEEDED, Instant.EPOCH, null, List.of(), Metrics.NONE, rows, null, null);
        Json.read(Json.write(sample), JobStatus.class);
    }
}
