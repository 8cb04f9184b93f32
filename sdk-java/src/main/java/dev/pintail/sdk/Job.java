package dev.pintail.sdk;

import dev.pintail.protocol.job.JobStatus;
import dev.pintail.sdk.encoding.Row;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A handle on a job, which runs in the service whether or not anything holds one. */
public final class Job {
    private final Runner runner;
    private final String id;

    Job(Runner runner, String id) {
        this.runner = runner;
        this.id = id;
    }

    /** What {@link Session#job} and {@code pintail jobs} know this job by. */
    public String id() {
        return id;
    }

    /** The job as it stands. Its stages count their running and finished tasks. */
    public JobStatus status() {
        return runner.jobs().status(id);
    }

    /**
     * Waits for the job to succeed. Interrupting the thread ends the wait, but not the job.
     *
     * @throws PintailException if the job fails or is cancelled
     */
    public JobStatus await() {
        return await(status -> {});
    }

    /** As {@link #await()}, telling the listener of the job's progress on this thread. */
    public JobStatus await(Consumer<JobStatus> progress) {
        return runner.jobs().await(id, progress);
    }

    /** Asks for the job to be cancelled. One that has begun to commit its output still succeeds. */
    public void cancel() {
        runner.jobs().client().cancel(id);
    }

    /** The job's events so far, with what its tasks have printed. */
    public String log() {
        return runner.jobs().client().log(id);
    }

    /** Waits for a job that returns rows, and streams them. The caller closes the stream, and may ask again. */
    public Stream<Row> stream() {
        JobStatus job = await();
        return RowStreams.decode(runner.download(job), Jobs.schema(job));
    }

    /** All of {@link #stream}. */
    public List<Row> collect() {
        JobStatus job = await();
        return RowStreams.collect(runner.download(job), Jobs.schema(job));
    }

    @Override
    public String toString() {
        return "Job " + id;
    }
}
