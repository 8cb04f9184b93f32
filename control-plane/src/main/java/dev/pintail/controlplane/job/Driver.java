package dev.pintail.controlplane.job;

import dev.pintail.controlplane.tenant.Tenant;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.job.Analysis;
import dev.pintail.protocol.job.JobRequest;
import dev.pintail.protocol.job.Outcome;
import dev.pintail.storage.Location;
import java.util.List;

/** Does the work of jobs. */
public interface Driver {
    /**
     * Runs a job on the calling thread. When it returns or throws, nothing writes for the job any more.
     *
     * @param results the folder for the job's result, which the caller deletes if the job fails
     */
    Completion run(JobRequest request, Location results, Progress progress) throws Exception;

    /** Checks a request and says what it would come to. No job is made of it. */
    Analysis analyse(JobRequest request, Tenant tenant) throws InterruptedException;

    /** Finishes or undoes the output of a job that has no driver. Throws if how it stands cannot be told yet. */
    Settlement settle(String job);

    /** How much of a job's output was committed. */
    sealed interface Settlement {
        /** All of it, so the job has succeeded. */
        record Whole(Completion completion) implements Settlement {}

        /** Only what went to these folders; most often none. */
        record Partial(List<String> committed) implements Settlement {
            /** The failure, saying what stands in spite of it. */
            public Failure qualify(Failure failure) {
                return committed.isEmpty()
                        ? failure
                        : new Failure(
                                failure.code(),
                                failure.message() + ". The job had already committed to " + String.join(", ", committed)
                                        + "; its other destinations are unchanged",
                                failure.origin());
            }
        }
    }

    /**
     * What a job left.
     *
     * @param files the names of the files in the result folder, in the order of their rows
     */
    record Completion(Outcome outcome, List<String> files) {
        public static Completion of(Outcome outcome) {
            return new Completion(outcome, List.of());
        }
    }
}
