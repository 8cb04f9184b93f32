package dev.pintail.executor.kernel;

import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.type.DataSize;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/**
 * What one kernel may use, and how it must treat the query.
 *
 * @param files those that it needs to read
 * @param outputs the only folders that it may write in
 * @param keepsOrder as in {@link Fragment}
 */
public record KernelSettings(int cores, DataSize memory, List<Path> files, List<Path> outputs, boolean keepsOrder) {
    /**
     * The first would scan an input twice, and a stream can be read only once. The others would undo the planner's order of
     * joins, knowing nothing of a stream's size.
     */
    private static final String DISABLED_OPTIMISERS = "window_self_join,join_order,build_side_probe_side";

    private static final double LARGE_ALLOCATION_SHARE = 0.125;

    /** Whether the two differ in nothing but the files to read. */
    boolean isLike(KernelSettings other) {
        return equals(other.reading(files));
    }

    KernelSettings reading(List<Path> otherFiles) {
        return new KernelSettings(cores, memory, otherFiles, outputs, keepsOrder);
    }

    /** Helper threads stop when the buffer is full, so they need a big one; alone, a small one stays cached. */
    String forConnection() {
        return "SET streaming_buffer_size = '" + (cores == 1 ? 1 : 8) + " MiB'";
    }

    /** The statements that apply these settings, but for the memory, and then forbid any change. */
    String forInstance(Path spillFolder) {
        return String.join(
                "; ",
                "SET GLOBAL threads = " + cores,
                // Freed pages may be too scattered for a large allocation, and must not stay beside it.
                "SET GLOBAL allocator_bulk_deallocation_flush_threshold = '"
                        + memory.times(LARGE_ALLOCATION_SHARE).bytes() + " bytes'",
                "SET GLOBAL temp_directory = " + KernelSql.string(spillFolder.toString()),
                "SET GLOBAL preserve_insertion_order = " + keepsOrder,
                // Flushing partitions early would scatter each over many files, and out of order. Held rows can spill.
                "SET GLOBAL partitioned_write_flush_threshold = " + Long.MAX_VALUE,
                "SET GLOBAL disabled_optimizers = '" + DISABLED_OPTIMISERS + "'",
                // The planner has its own limits, and each level of those takes several of the kernel's.
                "SET GLOBAL max_expression_depth = 100000",
                "SET GLOBAL allowed_paths = " + list(files),
                "SET GLOBAL allowed_directories = " + list(outputs),
                "SET GLOBAL enable_external_access = false",
                "SET GLOBAL lock_configuration = true");
    }

    private static String list(List<Path> paths) {
        return paths.stream()
                .map(path -> KernelSql.string(path.toString()))
                .collect(Collectors.joining(", ", "[", "]"));
    }
}
