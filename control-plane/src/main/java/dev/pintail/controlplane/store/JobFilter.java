package dev.pintail.controlplane.store;

import dev.pintail.protocol.job.JobState;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which jobs to list. What is null or empty leaves none out.
 *
 * @param search text that a job's id, name, submitter or SQL must contain, in any case
 * @param parent the id of the program that submitted them
 */
public record JobFilter(
        @Nullable String search,
        Set<JobState> states,
        @Nullable String parent,
        @Nullable String tenant) {
    public static final JobFilter ALL = new JobFilter(null, Set.of(), null, null);

    public JobFilter within(String only) {
        return new JobFilter(search, states, parent, only);
    }

    public boolean allows(JobState state) {
        return states.isEmpty() || states.contains(state);
    }
}
