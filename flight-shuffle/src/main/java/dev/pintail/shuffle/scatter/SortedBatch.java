package dev.pintail.shuffle.scatter;

import java.util.List;
import org.apache.arrow.vector.FieldVector;

/** A batch of rows, with their positions sorted by partition. Within a partition the rows keep their order. */
final class SortedBatch implements AutoCloseable {
    /** Few enough for a position to fit a {@code char}, and for a column to stay in the cache while it is gathered. */
    static final int MAX_ROWS = 1 << 15;

    private static final char[] UNMOVED = new char[MAX_ROWS];

    static {
        for (int row = 0; row < MAX_ROWS; row++) {
            UNMOVED[row] = (char) row;
        }
    }

    private final List<FieldVector> columns;
    private final char[] order;
    private final int[] starts;

    private SortedBatch(List<FieldVector> columns, char[] order, int[] starts) {
        this.columns = columns;
        this.order = order;
        this.starts = starts;
    }

    /** Puts every row in the only partition. */
    static SortedBatch whole(List<FieldVector> columns, int rows) {
        return new SortedBatch(columns, UNMOVED, new int[] {0, rows});
    }

    /** Sorts by counting. The array holds each row's partition. */
    static SortedBatch byPartition(List<FieldVector> columns, int[] ids, int rows, int partitions) {
        int[] starts = count(ids, rows, partitions);
        for (int partition = 0; partition < partitions; partition++) {
            starts[partition + 1] += starts[partition];
        }
        return new SortedBatch(columns, place(ids, rows, starts.clone()), starts);
    }

    private static int[] count(int[] ids, int rows, int partitions) {
        int[] counts = new int[partitions + 1];
        for (int row = 0; row < rows; row++) {
            counts[ids[row] + 1]++;
        }
        return counts;
    }

    private static char[] place(int[] ids, int rows, int[] next) {
        char[] order = new char[rows];
        for (int row = 0; row < rows; row++) {
            order[next[ids[row]]++] = (char) row;
        }
        return order;
    }

    FieldVector column(int position) {
        return columns.get(position);
    }

    /** The positions of the rows; a partition's are those from {@link #start} up to {@link #end}. */
    char[] order() {
        return order;
    }

    int start(int partition) {
        return starts[partition];
    }

    int end(int partition) {
        return starts[partition + 1];
    }

    int rows(int partition) {
        return end(partition) - start(partition);
    }

    /** Whether a partition's rows lie side by side, so that one copy moves them all. */
    boolean isContiguous(int partition) {
        return rows(partition) > 0 && order[end(partition) - 1] - order[start(partition)] == rows(partition) - 1;
    }

    @Override
    public void close() {
        columns.forEach(FieldVector::close);
    }
}
