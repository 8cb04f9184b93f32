package dev.pintail.tables.write;

import dev.pintail.protocol.dag.TableWrite;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.tables.read.PinnedTable;
import dev.pintail.tables.schema.Values;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.ReplacePartitions;
import org.apache.iceberg.SnapshotUpdate;
import org.apache.iceberg.Table;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.PartitionSet;
import org.jspecify.annotations.Nullable;

/**
 * Decides what an overwrite replaces. One that has not read its table follows whatever was committed meanwhile. One that
 * has read it fails if another writer has changed the rows that it replaces.
 */
final class Overwrites {
    private Overwrites() {}

    /** Nothing, if it changes nothing. */
    static Optional<SnapshotUpdate<?>> of(PinnedTable pinned, TableWrite.Insert insert, List<DataFile> files) {
        Table table = pinned.table();
        boolean namesWholePartition = table.spec().fields().stream()
                        .filter(level -> !level.transform().isVoid())
                        .count()
                == insert.partition().size();
        boolean isStatic = namesWholePartition
                || insert.replaced() == TableWrite.Replaced.EVERYTHING
                || (insert.replaced() == TableWrite.Replaced.UNSTATED
                        && !insert.partition().isEmpty());
        return isStatic
                ? Optional.of(byFilter(pinned, filter(table, insert.partition()), files))
                : byPartition(pinned, insert, files);
    }

    /** The rows that a {@code PARTITION} clause names. */
    static Expression filter(Table table, Map<String, @Nullable String> partition) {
        Expression filter = Expressions.alwaysTrue();
        for (Map.Entry<String, @Nullable String> given : partition.entrySet()) {
            NestedField column = table.schema().caseInsensitiveFindField(given.getKey());
            String text = given.getValue();
            filter = Expressions.and(
                    filter,
                    text == null
                            ? Expressions.isNull(column.name())
                            : Expressions.equal(column.name(), value(column, text)));
        }
        return filter;
    }

    private static Object value(NestedField column, String text) {
        return Values.ofClause(column.type(), text)
                .orElseThrow(() -> new PintailException(
                        ErrorCode.UNSUPPORTED,
                        "Cannot tell which partition %s = '%s' is. Give a plain string, number, truth value or date"
                                .formatted(column.name(), text)));
    }

    private static OverwriteFiles byFilter(PinnedTable pinned, Expression filter, List<DataFile> files) {
        OverwriteFiles overwrite = pinned.table().newOverwrite().overwriteByRowFilter(filter);
        files.forEach(file -> overwrite.addFile(file).validateAddedFilesMatchOverwriteFilter());
        if (pinned.rowsRead().isPresent()) {
            pinned.snapshot().ifPresent(read -> overwrite.validateFromSnapshot(read.snapshotId()));
            overwrite.validateNoConflictingData().validateNoConflictingDeletes();
        }
        return overwrite;
    }

    private static Optional<SnapshotUpdate<?>> byPartition(
            PinnedTable pinned, TableWrite.Insert insert, List<DataFile> files) {
        checkOtherPartitions(pinned.table(), insert, files);
        if (files.isEmpty()) {
            return Optional.empty();
        }
        ReplacePartitions replace = pinned.table().newReplacePartitions();
        files.forEach(replace::addFile);
        if (pinned.rowsRead().isPresent()) {
            pinned.snapshot().ifPresent(read -> replace.validateFromSnapshot(read.snapshotId()));
            replace.validateNoConflictingData().validateNoConflictingDeletes();
        }
        return Optional.of(replace);
    }

    private static void checkOtherPartitions(Table table, TableWrite.Insert insert, List<DataFile> files) {
        boolean unstated = insert.replaced() == TableWrite.Replaced.UNSTATED;
        if (!unstated && table.specs().size() == 1) {
            return;
        }
        PartitionSet written = PartitionSet.create(table.specs());
        files.forEach(file -> written.add(file.specId(), file.partition()));
        table.refresh();
        try (CloseableIterable<FileScanTask> present = table.newScan().planFiles()) {
            for (FileScanTask file : present) {
                if (unstated && !written.contains(file.spec().specId(), file.partition())) {
                    throw new PintailException(
                            ErrorCode.OVERWRITE_REFUSED,
                            ("The overwrite has no rows for the partition %s of %s. Name what it replaces with PARTITION, or set"
                                            + " spark.sql.sources.partitionOverwriteMode to dynamic to keep such partitions, or to static to delete them")
                                    .formatted(file.spec().partitionToPath(file.partition()), table.name()));
                }
                if (file.spec().specId() != table.spec().specId()) {
                    throw new PintailException(
                            ErrorCode.OVERWRITE_REFUSED,
                            table.name()
                                    + " has files of an earlier partitioning, whose rows a dynamic overwrite would leave. Run CALL system.rewrite_data_files first");
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
