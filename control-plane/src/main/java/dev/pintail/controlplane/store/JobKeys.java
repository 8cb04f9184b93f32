package dev.pintail.controlplane.store;

import dev.pintail.protocol.job.JobStatus;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds jobs by the names under which they were submitted. A name goes when its job leaves the history. */
public final class JobKeys {
    private final Database database;

    /** A key, and the id of the job that has it. */
    public record Taken(JobKey key, String job) {}

    public JobKeys(Database database) {
        this.database = database;
    }

    /** The last turn of a name, if it has had one. */
    public Optional<Taken> find(String tenant, String name) {
        return database
                .query(
                        row -> new Taken(new JobKey(name, row.getInt(1), row.getString(2)), row.getString(3)),
                        "SELECT turn, digest, job FROM job_keys WHERE tenant = ? AND name = ? ORDER BY turn DESC LIMIT 1",
                        tenant,
                        name)
                .stream()
                .findFirst();
    }

    /** Gives a job one more key. Throws if another has it. */
    public void add(JobStatus job, JobKey key) {
        database.commit(insert(job, List.of(key)));
    }

    static Change insert(JobStatus job, List<JobKey> keys) {
        return new Change(
                "INSERT INTO job_keys (tenant, name, turn, digest, job) VALUES (?, ?, ?, ?, ?)",
                keys.stream()
                        .map(key -> Arrays.<@Nullable Object>asList(
                                job.tenant(), key.name(), key.turn(), key.digest(), job.id()))
                        .toList());
    }
}
