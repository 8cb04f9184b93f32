package dev.pintail.controlplane.cluster;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.task.ExecutorSize;
import dev.pintail.protocol.task.MemoryLayout;
import dev.pintail.protocol.type.DataSize;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * The settings of the cluster.
 *
 * @param home the service's home, which holds the scratch folder
 * @param executorHome the folder of the executor's jar
 * @param cores for all executors together
 * @param memory for all executors together, such as {@code 8g}
 */
record ClusterSettings(
        Path home,
        Path executorHome,
        OptionalInt cores,
        Optional<String> memory,

        Duration executorStartTimeout,

        Duration executorIdleTimeout) {
    /**
     * The capacity that was set, with the defaults for what was not.
     *
     * @throws PintailException if not even one executor would fit
     */
    ExecutorSize capacity(ExecutorSize defaults) {
        ExecutorSize capacity = new ExecutorSize(
                cores.orElse(defaults.cores()),
                memory.map(ClusterSettings::parseMemory).orElse(defaults.memory()));
        if (capacity.cores() < 1) {
            throw invalid("PINTAIL_CORES must be at least 1, not " + capacity.cores());
        }
        if (MemoryLayout.SMALLEST_EXECUTOR.exceeds(capacity.memory())) {
            throw invalid(
                    "PINTAIL_MEMORY must be at least " + MemoryLayout.SMALLEST_EXECUTOR + ", not " + capacity.memory());
        }
        return capacity;
    }

    private static DataSize parseMemory(String text) {
        try {
            return DataSize.parse(text);
        } catch (PintailException e) {
            throw invalid("PINTAIL_MEMORY: " + e.getMessage());
        }
    }

    private static PintailException invalid(String message) {
        return new PintailException(ErrorCode.INVALID_REQUEST, message);
    }
}
