package dev.pintail.controlplane.store;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import java.util.List;

/** What a new leader needs to know of the jobs that its predecessors left, beside their records. */
public final class Takeovers {
    private static final Failure LEADER_LOST =
            new Failure(ErrorCode.EXECUTOR_LOST, "The leader changed without word of how or when this attempt ended");

    private static final String COUNT = """
            UPDATE jobs SET resumptions = resumptions + 1,
                stalls = CASE WHEN finished_stages < ? THEN 0 ELSE stalls + 1 END,
                finished_stages = CASE WHEN finished_stages < ? THEN ? ELSE finished_stages END
            WHERE id = ?""";

    private final Database database;

    /**
     * How a job stands as it is taken over.
     *
     * @param resumptions how often it has been, counting this time
     * @param stalls how many times in a row that was with no more stages finished than the time before
     * @param cancelled whether someone was told that it would be cancelled
     */
    public record Takeover(int resumptions, int stalls, boolean cancelled) {}

    public Takeovers(Database database) {
        this.database = database;
    }

    /** The ids of an owner's jobs that have not ended, oldest first. */
    public List<String> unfinished(String owner) {
        return database.query(
                row -> row.getString(1),
                "SELECT id FROM jobs WHERE owner = ? AND " + JobStore.UNSETTLED
                        + " AND ended IS NULL ORDER BY submitted, id",
                owner);
    }

    /** Counts a takeover of a job, and marks as lost the attempts that were running. */
    public Takeover begin(String job, long finishedStages) {
        database.commit(
                AttemptStore.endAll(job, LEADER_LOST),
                Change.of(COUNT, finishedStages, finishedStages, finishedStages, job));
        return database.query(
                        row -> new Takeover(row.getInt(1), row.getInt(2), row.getBoolean(3)),
                        "SELECT resumptions, stalls, cancelled FROM jobs WHERE id = ?",
                        job)
                .getFirst();
    }

    /** Records that a job's leader stopped in good order, so the job is not what ended it. */
    public void handedOver(String job) {
        database.update("UPDATE jobs SET stalls = 0 WHERE id = ?", job);
    }

    public void cancel(String job) {
        database.update("UPDATE jobs SET cancelled = TRUE WHERE id = ?", job);
    }
}
