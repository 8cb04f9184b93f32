package dev.pintail.tables.write;

import dev.pintail.protocol.dag.TableWrite;
import dev.pintail.tables.read.PinnedTable;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.RewriteFiles;
import org.apache.iceberg.SnapshotUpdate;
import org.apache.iceberg.expressions.Expressions;

/** Says what a write's files do to their table, and which changes by other writers it cannot follow. */
final class Updates {
    private Updates() {}

    /** Nothing, if it changes nothing. */
    static Optional<SnapshotUpdate<?>> of(PinnedTable pinned, TableWrite write, List<DataFile> files) {
        return switch (write) {
            case TableWrite.Insert insert
            when insert.replaced() != TableWrite.Replaced.NOTHING -> Overwrites.of(pinned, insert, files);
            case TableWrite.Insert _, TableWrite.Create _ -> append(pinned, files);
            case TableWrite.Rewrite rewrite -> rewrite(pinned, pinned.files(Set.copyOf(rewrite.files())), files);
            case TableWrite.Compact _ -> compact(pinned, pinned.compactable(), files);
        };
    }

    private static Optional<SnapshotUpdate<?>> append(PinnedTable pinned, List<DataFile> files) {
        // A transaction cannot be committed with an update that was begun and then dropped.
        if (files.isEmpty()) {
            return Optional.empty();
        }
        AppendFiles append = pinned.table().newAppend();
        files.forEach(append::appendFile);
        return Optional.of(append);
    }

    /** Serializable: it fails if rows that it might have matched have since been added, changed or deleted. */
    private static Optional<SnapshotUpdate<?>> rewrite(
            PinnedTable pinned, List<FileScanTask> old, List<DataFile> files) {
        OverwriteFiles overwrite = pinned.table()
                .newOverwrite()
                .conflictDetectionFilter(pinned.rowsRead().orElse(Expressions.alwaysTrue()))
                .validateNoConflictingData()
                .validateNoConflictingDeletes();
        pinned.snapshot().ifPresent(read -> overwrite.validateFromSnapshot(read.snapshotId()));
        old.forEach(file -> overwrite.deleteFile(file.file()));
        files.forEach(overwrite::addFile);
        return old.isEmpty() && files.isEmpty() ? Optional.empty() : Optional.of(overwrite);
    }

    /** The rows stay as old as they were, so that deletes by value that come meanwhile still reach them. */
    private static Optional<SnapshotUpdate<?>> compact(
            PinnedTable pinned, List<FileScanTask> old, List<DataFile> files) {
        return pinned.snapshot().filter(_ -> !old.isEmpty()).map(read -> {
            RewriteFiles rewrite = pinned.table()
                    .newRewrite()
                    .validateFromSnapshot(read.snapshotId())
                    .dataSequenceNumber(read.sequenceNumber());
            old.forEach(file -> rewrite.deleteFile(file.file()));
            files.forEach(rewrite::addFile);
            return rewrite;
        });
    }
}
