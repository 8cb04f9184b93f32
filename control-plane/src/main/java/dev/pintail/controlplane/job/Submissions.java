package dev.pintail.controlplane.job;

import dev.pintail.controlplane.store.JobKey;
import dev.pintail.controlplane.store.JobKeys;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.job.JobRequest;
import dev.pintail.protocol.job.JobStatus;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Makes one job of a submission, however often it is sent and to however many services. */
public final class Submissions {
    private static final String KEY = "key:";
    private static final String SUBMISSION = "submission:";

    private final Jobs jobs;

    private final JobKeys keys;

    /**
     * What a submission is known by, within its tenant.
     *
     * @param key the user's name for the work, which is run again if its last job failed or was cancelled
     * @param submission the client's name for this very submission, which never comes to a second job
     */
    public record Names(String tenant, Optional<String> key, Optional<String> submission) {}

    /** What the store has under those names. */
    private record Known(Optional<JobKeys.Taken> key, Optional<JobKeys.Taken> submission) {}

    Submissions(Jobs jobs, Archive archive) {
        this.jobs = jobs;

        this.keys = archive.keys();
    }

    /**
     * Returns the status of the job that the names stand for.
     *
     * @param submit makes a job with these keys, if one is needed. It throws if another job has taken one
     * @throws PintailException if the key was used for another request
     */
    public JobStatus once(JobRequest request, Names names, Function<List<JobKey>, JobStatus> submit) {
        Known known = lookUp(names);
        while (true) {
            try {
                return act(request, names, known, submit);
            } catch (PintailException e) {
                Known now = lookUp(names);
                if (now.equals(known)) {
                    throw e;
                }
                known = now;
            }
        }
    }

    private Known lookUp(Names names) {
        return new Known(
                names.key().flatMap(key -> keys.find(names.tenant(), KEY + key)),
                names.submission().flatMap(submission -> keys.find(names.tenant(), SUBMISSION + submission)));
    }

    private JobStatus act(JobRequest request, Names names, Known known, Function<List<JobKey>, JobStatus> submit) {
        if (known.submission().isPresent()) {
            return status(known.submission().get());
        }
        Optional<JobKey> submission = names.submission().map(name -> new JobKey(SUBMISSION + name, 0, null));
        int turn = known.key().map(last -> last.key().turn() + 1).orElse(0);
        Optional<JobKey> key = names.key().map(name -> new JobKey(KEY + name, turn, RequestDigest.of(request)));
        if (known.key().isPresent()) {
            JobKeys.Taken last = known.key().get();
            if (!Objects.equals(last.key().digest(), key.orElseThrow().digest())) {
                throw new PintailException(
                        ErrorCode.INVALID_REQUEST,
                        "The idempotency key '" + names.key().orElseThrow() + "' belongs to job " + last.job()
                                + ", which has a different request. Give other work another key");
            }
            JobStatus job = status(last);
            if (job.failure() == null) {
                submission.ifPresent(name -> keys.add(job, name));
                return job;
            }
        }
        return submit.apply(Stream.concat(key.stream(), submission.stream()).toList());
    }

    private JobStatus status(JobKeys.Taken taken) {
        return jobs.current(jobs.stored(taken.job())).status();
    }
}
