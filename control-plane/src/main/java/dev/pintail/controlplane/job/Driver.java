package dev.pintail.controlplane.job;

import dev.pintail.protocol.job.JobRequest;
import dev.pintail.protocol.job.Outcome;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Does the work of jobs. */
public interface Driver {
    /**
     * Runs a job on the calling thread. When it returns or throws, nothing writes for the job any more.
     *
     * @param results the folder for the job's result, which the caller deletes if the job fails
     */
    Completion run(JobRequest request, Path results, Progress progress) throws Exception;

    /** Finishes or undoes the output of a job that has no driver, and gives its outcome if it was committed. Throws if that cannot be told yet. */
    Optional<Outcome> settle(String job);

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
