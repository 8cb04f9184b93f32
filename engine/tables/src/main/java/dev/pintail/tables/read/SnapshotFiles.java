package dev.pintail.tables.read;

import dev.pintail.connectors.format.Memo;
import dev.pintail.tables.store.Workers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableScan;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.io.CloseableIterable;

/** The data files of a snapshot, as its manifests list them. A table that has never been written has no snapshot. */
record SnapshotFiles(Table table, Optional<Snapshot> snapshot) {
    private static final long HEAP_PER_FILE = 1024;
    private static final Memo<List<Object>, List<FileScanTask>> ALL =
            new Memo<>((_, files) -> HEAP_PER_FILE * files.size());
    private static final Memo<List<Object>, Totals> TOTALS = new Memo<>((_, totals) -> totals.heapBytes());

    /** Those that may hold a row that passes the filter, going by partitions and bounds, oldest first. */
    List<FileScanTask> matching(Expression filter) {
        return filter.op() == Expression.Operation.TRUE ? ALL.of(key(), () -> plan(filter)) : plan(filter);
    }

    /** Of the same files. */
    Totals totals(Expression filter) {
        return filter.op() == Expression.Operation.TRUE ? TOTALS.of(key(), () -> add(filter)) : add(filter);
    }

    private Totals add(Expression filter) {
        Totals totals = new Totals();
        forEach(scan -> scan.filter(filter).includeColumnStats(), totals::add);
        return totals;
    }

    private List<FileScanTask> plan(Expression filter) {
        List<FileScanTask> files = new ArrayList<>();
        forEach(scan -> scan.filter(filter), files::add);
        files.sort(Comparator.<FileScanTask>comparingLong(
                        task -> Objects.requireNonNullElse(task.file().dataSequenceNumber(), 0L))
                .thenComparing(task -> task.file().location()));
        return List.copyOf(files);
    }

    private void forEach(UnaryOperator<TableScan> refine, Consumer<FileScanTask> action) {
        if (snapshot.isEmpty()) {
            return;
        }
        // Naming a snapshot also chooses the columns that it had, which may not be those that the filter names.
        TableScan scan = snapshot.get().equals(table.currentSnapshot())
                ? table.newScan()
                : table.newScan().useSnapshot(snapshot.get().snapshotId());
        try (CloseableIterable<FileScanTask> files =
                refine.apply(scan).ignoreResiduals().planWith(Workers.of(table)).planFiles()) {
            files.forEach(action);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The storage is part of it, so that no tenant is given what another has read. */
    private List<Object> key() {
        return List.of(
                table.io(),
                snapshot.map(Snapshot::manifestListLocation).orElse(""),
                table.schema().schemaId());
    }
}
