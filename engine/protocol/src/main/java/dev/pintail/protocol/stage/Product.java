package dev.pintail.protocol.stage;

import dev.pintail.protocol.type.DataSize;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a task produced or, added up in task order, a stage. The lists that its kind of output does not use are empty.
 *
 * @param partitions the size of each shuffle partition
 * @param answer the rows of an {@link Output.Answer}
 * @param files the files of an {@link Output.Result} or {@link Output.DataFiles}
 */
public record Product(
        long rows, PartitionSizes partitions, List<List<@Nullable String>> answer, List<WrittenFile> files) {
    public Product(
            long rows, List<PartitionSize> partitions, List<List<@Nullable String>> answer, List<WrittenFile> files) {
        this(rows, PartitionSizes.copyOf(partitions), answer, files);
    }

    /** The rows in a shuffle partition, and their size as Arrow. */
    public record PartitionSize(long rows, DataSize size) {}

    /** A whole file that a task wrote. */
    public record WrittenFile(String location, DataSize size) {}
}
