package dev.pintail.tables.read;

import dev.pintail.protocol.type.DataSize;
import java.util.List;
import java.util.Objects;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Table;
import org.apache.iceberg.util.PartitionMap;

/** Chooses the data files that are worth writing again. */
final class Compaction {
    /** Tasks aim at files of about this size or more, so rewriting a larger one would gain little. */
    private static final DataSize SMALL = DataSize.ofMebibytes(32);

    private Compaction() {}

    /** Those that have deleted rows or an earlier partitioning, and the small ones of a partition that has several. */
    static List<FileScanTask> choose(Table table, List<FileScanTask> files) {
        PartitionMap<Integer> smallFiles = PartitionMap.create(table.specs());
        for (FileScanTask file : files) {
            if (isSmall(file)) {
                smallFiles.put(file.spec().specId(), file.partition(), count(smallFiles, file) + 1);
            }
        }
        return files.stream()
                .filter(file -> !file.deletes().isEmpty()
                        || file.spec().specId() != table.spec().specId()
                        || (isSmall(file) && count(smallFiles, file) > 1))
                .toList();
    }

    private static int count(PartitionMap<Integer> smallFiles, FileScanTask file) {
        return Objects.requireNonNullElse(smallFiles.get(file.spec().specId(), file.partition()), 0);
    }

    private static boolean isSmall(FileScanTask file) {
        return file.file().fileSizeInBytes() < SMALL.bytes();
    }
}
