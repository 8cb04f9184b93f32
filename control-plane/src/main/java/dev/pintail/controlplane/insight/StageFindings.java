package dev.pintail.controlplane.insight;

import dev.pintail.protocol.job.Finding;
import dev.pintail.protocol.job.Finding.Cause;
import dev.pintail.protocol.job.StageDetail;
import dev.pintail.protocol.type.DataSize;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What went wrong within one stage, however little time it cost. */
record StageFindings(StageDetail stage, JobTime time) {
    /** A task stands out if it both takes and reads this many times the median. */
    private static final int SKEWED = 2;

    /** Times vary for many reasons, so time alone must stand out further. */
    private static final int SKEWED_BY_TIME_ALONE = 3;

    /** A spill that is small beside a task's memory is over in a moment. */
    private static final double SPILLED_SHARE = 0.1;

    private static final Duration HEAVY_TIME = Duration.ofSeconds(10);
    private static final double HEAVY_SHARE = 0.6;

    Stream<Finding> troubles() {
        return Stream.of(skew(), spill(), memoryRetries()).flatMap(Optional::stream);
    }

    /** For a stage that had no trouble. That an only stage holds its job's time goes without saying. */
    Optional<Finding> weight() {
        if (time.job().stages().size() < 2
                || length().compareTo(HEAVY_TIME) < 0
                || length().toMillis() < HEAVY_SHARE * time.total().toMillis()) {
            return Optional.empty();
        }
        int tasks = stage.status().tasks();
        return finding(
                Cause.HEAVY_STAGE,
                length(),
                "It ran as " + Words.count(tasks, "task") + ": "
                        + stage.status().description() + ".",
                tasks == 1
                        ? "More executors will not help one task. Look for a window without PARTITION BY, a coalesce(1) "
                                + "or a file that cannot be split."
                        : "Filter earlier, read fewer columns, or raise the service's limit so that more tasks run at once.");
    }

    private Optional<Finding> skew() {
        StageDetail.Skew skew = stage.skew();
        // A slow task costs nothing while others keep the stage going for much longer.
        if (skew == null || skew.longestTime().compareTo(length().dividedBy(2)) < 0) {
            return Optional.empty();
        }
        boolean readMore = skew.longestInput().exceeds(skew.medianInput().times(SKEWED));
        if (skew.longestTime().compareTo(skew.medianTime().multipliedBy(readMore ? SKEWED : SKEWED_BY_TIME_ALONE))
                < 0) {
            return Optional.empty();
        }
        return finding(
                Cause.SKEW,
                skew.longestTime().minus(skew.medianTime()),
                "Task %d took %s and read %s, where a typical task took %s and read %s."
                        .formatted(
                                skew.longestTask(),
                                Words.time(skew.longestTime()),
                                skew.longestInput(),
                                Words.time(skew.medianTime()),
                                skew.medianInput()),
                readMore
                        ? adviceOnUnevenInput()
                        : "It read no more than the others, so its rows cost more. Look for a "
                                + "join key that repeats on both sides, or for records on which your code is slow.");
    }

    private String adviceOnUnevenInput() {
        return stage.tables().isEmpty()
                ? "A few keys have most of the rows. Count the rows by key, and filter out a null or placeholder key, "
                        + "or add a second column to the key so that its rows spread."
                : "One file or row group is much larger than the rest, and cannot be split. Rewrite the data in even parts.";
    }

    private Optional<Finding> spill() {
        DataSize spilled = stage.status().metrics().spilledBytes();
        if (!spilled.exceeds(stage.memoryGranted().times(SPILLED_SHARE))) {
            return Optional.empty();
        }
        return finding(
                Cause.SPILL,
                length(),
                "It spilled %s to disk, with %s of memory for a task.".formatted(spilled, stage.memoryGranted()),
                "Carry fewer rows or columns into its sort, join or aggregate, or allow larger executors: PINTAIL_MEMORY "
                        + "and PINTAIL_EXECUTOR_CLASSES.");
    }

    private Optional<Finding> memoryRetries() {
        if (stage.outOfMemory() == 0) {
            return Optional.empty();
        }
        return finding(
                Cause.MEMORY_RETRIES,
                Collections.min(List.of(stage.wasted(), length())),
                "%s ran out of memory, and %s of work was thrown away. The most that a task was given is %s."
                        .formatted(
                                Words.count(stage.outOfMemory(), "attempt"),
                                Words.time(stage.wasted()),
                                stage.memoryGranted()),
                "Look for what cannot spill: collect_list over a large group, or code that holds a whole partition. Once "
                        + "the stage has succeeded, the next run of the same plan starts with the memory that it needed.");
    }

    private Optional<Finding> finding(Cause cause, Duration cost, String evidence, String advice) {
        return Optional.of(
                new Finding(cause, stage.status().id(), cost, time.describe(stage) + " " + evidence, advice));
    }

    private Duration length() {
        return time.running(stage).length();
    }
}
