package dev.pintail.protocol.job;

/** Where a job is in its life. */
public enum JobState {
    PLANNING,
    RUNNING,
    SUCCEEDED,
    FAILED,
    CANCELLED;

    public boolean ended() {
        return this != PLANNING && this != RUNNING;
    }
}
