package dev.pintail.protocol.job;

import dev.pintail.protocol.cluster.ExecutorStatus;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of a job but its log and its attempts. Its size does not grow with the number of tasks.
 *
 * @param sql its statement, if it has one, cut short past 100,000 characters
 * @param phases in the order in which they began
 * @param stages one for each stage of the status, in the same order
 * @param executors those that were started while it wanted them, as each stood when it became ready
 * @param findings what made it slow, the costliest first; none if it has had no trouble
 */
public record JobDetail(
        JobStatus status,
        @Nullable String sql,
        List<Phase> phases,
        List<StageDetail> stages,
        List<ExecutorStatus> executors,
        List<Finding> findings) {}
