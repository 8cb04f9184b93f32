package dev.pintail.protocol.cluster;

import dev.pintail.protocol.task.ExecutorSize;
import dev.pintail.protocol.type.DataSize;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An executor that has been asked for and has not yet exited.
 *
 * @param ready when it was first able to take tasks
 * @param taskMemory the part of its memory that is for tasks
 * @param grantedMemory the part of that which running tasks have been given
 * @param heldShuffle the shuffle output that only it has
 * @param delay why it has not started yet, if its pool has said
 */
public record ExecutorStatus(
        String id,
        String tenant,
        ExecutorSize size,
        State state,
        Instant requested,
        @Nullable Instant ready,
        int runningTasks,
        DataSize taskMemory,
        DataSize grantedMemory,
        DataSize heldShuffle,
        @Nullable String delay) {
    /** Where an executor is in its life. Only one that is ready is given tasks. */
    public enum State {
        STARTING,
        READY,
        DRAINING,
        STOPPING
    }
}
