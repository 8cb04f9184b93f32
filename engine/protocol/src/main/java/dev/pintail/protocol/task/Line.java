package dev.pintail.protocol.task;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.pintail.protocol.secret.SecretValues;
import dev.pintail.protocol.stage.Fragment;
import dev.pintail.protocol.stage.Slice;
import dev.pintail.protocol.type.DataSize;
import java.util.List;

/**
 * A line of a message on the stream to an executor. What the tasks of a stage share is said once, and holds until it is said
 * otherwise or its job is released. A {@link LineWriter} turns orders into lines, and a {@link LineReader} turns them back.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
public sealed interface Line permits Line.Order, Line.Work, Line.Task, Roster {
    /** An order that shares nothing with others. */
    record Order(ToExecutor order) implements Line {}

    /** What the tasks of a stage do. */
    record Work(String job, int stage, Fragment fragment) implements Line {}

    /** A {@link ToExecutor.RunTask} without its fragment and its rosters. */
    record Task(
            AttemptId id,
            Slice slice,
            List<ToExecutor.Upstream> upstream,
            List<Reading> wide,
            long lane,
            int cores,
            DataSize memory,
            SecretValues secrets)
            implements Line {}

    /** A {@link ToExecutor.WideInput}, with the stage in place of its roster. */
    record Reading(int input, int stage, long rows) {}
}
