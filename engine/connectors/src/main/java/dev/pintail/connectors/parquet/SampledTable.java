package dev.pintail.connectors.parquet;

import dev.pintail.connectors.format.Sampled;
import dev.pintail.protocol.table.ColumnRange;
import dev.pintail.protocol.table.ColumnStatistics;
import dev.pintail.protocol.table.Scan;
import dev.pintail.protocol.table.Split;
import dev.pintail.protocol.table.Table;
import dev.pintail.protocol.type.Field;
import dev.pintail.storage.StoredFile;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Files that are too many for planning to read all their footers. A sample gives estimates, but no bounds, and nothing
 * is skipped for it. The tasks find the row groups of its {@link Stretches}.
 */
final class SampledTable implements Sampled {
    /** With up to this many files, what all the footers tell is worth the wait. */
    private static final int FEW_FILES = 512;

    private static final int SAMPLE = 64;

    private final List<StoredFile> files;
    private final TableColumns columns;
    private final ParquetTable sample;
    private final Function<List<StoredFile>, Table> describe;

    /** Takes the sample's table, whose estimates are for all the files, and the way to describe fewer files. */
    SampledTable(
            List<StoredFile> files,
            TableColumns columns,
            ParquetTable sample,
            Function<List<StoredFile>, Table> describe) {
        this.files = files;
        this.columns = columns;
        this.sample = sample;
        this.describe = describe;
    }

    /** The files whose footers planning reads: all of a few, or else some at even steps from the first to the last. */
    static List<StoredFile> sample(List<StoredFile> files) {
        return files.size() <= FEW_FILES
                ? files
                : IntStream.range(0, SAMPLE)
                        .mapToObj(step -> files.get((int) (step * (files.size() - 1L) / (SAMPLE - 1))))
                        .toList();
    }

    @Override
    public List<Field> schema() {
        return columns.schema();
    }

    @Override
    public long rows() {
        return sample.rows();
    }

    @Override
    public ColumnStatistics statistics(int column) {
        ColumnStatistics sampled = sample.statistics(column);
        return new ColumnStatistics(
                Optional.empty(), sampled.distinctValues(), sampled.storedSize(), sampled.averageWidth());
    }

    @Override
    public int files() {
        return files.size();
    }

    @Override
    public Scan scan(List<Integer> wanted) {
        return Stretches.scan(columns, wanted);
    }

    @Override
    public List<Split> splits(List<ColumnRange> ranges) {
        return Stretches.of(files, ranges);
    }

    @Override
    public Table over(List<StoredFile> some) {
        return describe.apply(some);
    }
}
