package dev.pintail.controlplane.job;

import dev.pintail.controlplane.home.Home;
import dev.pintail.controlplane.result.Result;
import dev.pintail.controlplane.store.HeldResult;
import dev.pintail.controlplane.store.JobStore;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.job.JobRequest;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.protocol.job.Outcome;
import dev.pintail.protocol.json.Json;
import dev.pintail.storage.Location;
import dev.pintail.storage.Storage;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Objects;

/** What is kept of jobs: their records in the store and their results in the home, each until it expires. */
public final class Archive {
    private final JobStore store;
    private final Home home;
    private final Storage storage;
    private final Retention retention;
    private final InstantSource clock;

    public Archive(JobStore store, Home home, Storage storage, Retention retention, InstantSource clock) {
        this.storage = storage;
        this.store = store;
        this.home = home;
        this.retention = retention;
        this.clock = clock;
    }

    /**
     * The rows of a job that has succeeded.
     *
     * @throws PintailException if it is not the kind of job that has rows, or they have expired
     */
    public Result result(JobStatus job) {
        return switch (job.outcome()) {
            case Outcome.Rows rows -> Result.ofFiles(rows, rows.rows() == 0 ? List.of() : files(job.id()));
            case Outcome.Explained(String plan) -> Result.ofText("plan", plan);
            case null, default ->
                throw new PintailException(ErrorCode.NOT_FOUND, "Job " + job.id() + " is not one that returns rows");
        };
    }

    /** The statement, or the DAG as JSON, that a job was submitted with. */
    public String statement(JobStatus job) {
        JobRequest request = store.request(job.id());
        return request.dag() != null ? Json.write(request.dag()) : Objects.requireNonNull(request.sql());
    }

    JobStore store() {
        return store;
    }

    Path resultFolder(String job) {
        return home.results(job);
    }

    /** Records a job's end. Its result folder stays only if it holds the given files. */
    void record(Ending ending, List<String> files) {
        if (files.isEmpty()) {
            deleteResult(ending.status().id());
        }
        HeldResult result =
                files.isEmpty() ? null : new HeldResult(files, clock.instant().plus(retention.results()));
        store.end(ending.status(), ending.log(), result);
    }

    /** Deletes what has expired. Any number of services may do so at once. */
    void sweep() {
        for (String job : store.expiredResults(clock.instant())) {
            deleteResult(job);
            store.forgetResult(job);
        }
        store.forgetJobsEndedBefore(clock.instant().minus(retention.history()));
    }

    private List<Path> files(String job) {
        return store
                .resultFiles(job, clock.instant())
                .orElseThrow(() -> new PintailException(
                        ErrorCode.NOT_FOUND, "The result of job " + job + " has expired. Run the job again"))
                .stream()
                .map(resultFolder(job)::resolve)
                .toList();
    }

    private void deleteResult(String job) {
        storage.deleteFolder(new Location.Local(resultFolder(job)));
    }
}
