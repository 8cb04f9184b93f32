package dev.pintail.controlplane.job;

import dev.pintail.controlplane.store.LogEntry;
import dev.pintail.protocol.job.JobDetail;
import dev.pintail.protocol.job.JobStatus;
import java.util.List;

/** A job, whichever service owns it and whether or not it has ended. */
public interface Job {
    JobStatus status();

    /** Its record so far. {@link History#detail} adds the findings. */
    JobDetail detail();

    /** What has happened to it so far, oldest first. */
    List<LogEntry> log();

    /** Asks it to stop, gives it a moment to do so, and returns its status. A job that is committing goes on. */
    JobStatus cancel() throws InterruptedException;

    /** Tells the follower the status now, and then as it changes, and returns once it has told the last. */
    void follow(Follower follower) throws InterruptedException;

    /** Hears of a job's progress. A slow follower skips statuses, but never the last. It leaves by throwing. */
    interface Follower {
        void changed(JobStatus status);

        /** Nothing has changed for a while. */
        void unchanged();
    }
}
