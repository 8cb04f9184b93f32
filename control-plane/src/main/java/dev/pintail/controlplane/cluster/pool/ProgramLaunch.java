package dev.pintail.controlplane.cluster.pool;

import dev.pintail.protocol.code.Program;
import dev.pintail.protocol.type.DataSize;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * One run of a user's program.
 *
 * @param job the id of the job that it is
 * @param executors how many executors its own jobs ask for, if its settings say
 * @param memory for the whole process
 */
public record ProgramLaunch(
        String job,
        Program program,
        Path workingDirectory,
        @Nullable Integer executors,
        DataSize memory) {
    /** The rest is for the JVM's own needs. */
    private static final double HEAP_SHARE = 0.75;

    DataSize heap() {
        return memory.times(HEAP_SHARE);
    }
}
