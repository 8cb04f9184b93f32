package dev.pintail.protocol.job;

import dev.pintail.protocol.stage.TableInput;
import dev.pintail.protocol.type.DataSize;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A stage, with where it came from and what its attempts add up to.
 *
 * @param planned when it was handed to the scheduler
 * @param started when its first attempt began
 * @param ended when its last attempt ended or, if it never finished, when the job did
 * @param pauses the longer stretches in between in which none of its attempts ran
 * @param sources the lines behind it, in order
 * @param tables the tables that it reads
 * @param edges the stages that it reads
 * @param memoryAsked what each task was estimated to need
 * @param memoryGranted the most that an attempt was given. What was used is {@link Metrics#peakMemory}
 * @param skew present once a task has succeeded
 * @param retries its attempts that were not their task's first
 * @param outOfMemory its attempts that ran out of memory
 * @param wasted the time taken by its attempts whose output did not count
 */
public record StageDetail(
        StageStatus status,
        Instant planned,
        @Nullable Instant started,
        @Nullable Instant ended,
        List<Pause> pauses,
        List<SourceLine> sources,
        List<TableInput> tables,
        List<Edge> edges,
        DataSize memoryAsked,
        DataSize memoryGranted,
        @Nullable Skew skew,
        int retries,
        int outOfMemory,
        Duration wasted,
        Cost cost) {

    /** This stage, ended at this time unless it had ended. */
    public StageDetail endedBy(Instant time) {
        return new StageDetail(
                status,
                planned,
                started,
                ended == null ? time : ended,
                pauses,
                sources,
                tables,
                edges,
                memoryAsked,
                memoryGranted,
                skew,
                retries,
                outOfMemory,
                wasted,
                cost);
    }

    /**
     * A line that the user wrote.
     *
     * @param file the name of a Java source file, or null for a line of the job's SQL
     * @param text the line itself, if it is SQL. Java sources are never sent to the service
     */
    public record SourceLine(
            @Nullable String file, int line, @Nullable String text) {}

    /**
     * A wait between two of a stage's attempts, as for an executor in place of one that was lost or too small.
     *
     * @param to absent unless another attempt has begun
     */
    public record Pause(Instant from, @Nullable Instant to) {}

    /** What an earlier stage hands to this one. */
    public record Edge(int from, long rows, DataSize bytes) {}

    /**
     * How evenly the work fell on the tasks that succeeded. Past 1,024 tasks, the medians are of a sample.
     *
     * @param longestTask the task that took the longest
     * @param medianInput the bytes that a task was given to read, of tables and of other stages
     * @param longestInput the bytes that the longest task was given
     */
    public record Skew(
            Duration medianTime, Duration longestTime, int longestTask, DataSize medianInput, DataSize longestInput) {}
}
