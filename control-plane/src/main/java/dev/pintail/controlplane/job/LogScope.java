package dev.pintail.controlplane.job;

import dev.pintail.protocol.job.JobStatus;
import dev.pintail.protocol.task.AttemptId;
import org.jboss.logging.NDC;
import org.jspecify.annotations.Nullable;

/** While it is open, whatever this thread logs begins with the ids of a trace, a job and perhaps a task. */
public final class LogScope implements AutoCloseable {
    /** Only the innermost scope shows. */
    private final @Nullable String outer;

    private LogScope(String ids) {
        this.outer = NDC.pop();
        NDC.push(ids + " ");
    }

    public static LogScope of(JobStatus job) {
        return new LogScope(ids(job));
    }

    public static LogScope of(JobStatus job, AttemptId task) {
        return new LogScope(ids(job) + " task=" + task);
    }

    @Override
    public void close() {
        NDC.pop();
        if (outer != null && !outer.isEmpty()) {
            NDC.push(outer);
        }
    }

    private static String ids(JobStatus job) {
        return "trace=" + job.trace().id() + " job=" + job.id();
    }
}
