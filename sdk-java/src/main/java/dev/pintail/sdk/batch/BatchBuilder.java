package dev.pintail.sdk.batch;

import dev.pintail.protocol.type.DataSize;
import dev.pintail.protocol.type.DataType;
import java.util.List;

/** Builds a batch row by row, and then the next one in the same memory. */
public final class BatchBuilder {
    private static final int FULL_ROWS = 32_768;
    private static final long FULL_BYTES = DataSize.ofMebibytes(2).bytes();

    private final List<VectorBuilder> columns;
    private final VectorBuilder[] unevenColumns;
    private final long evenBytesPerRow;
    private int rows;

    public BatchBuilder(List<DataType> types) {
        columns = types.stream().map(VectorBuilder::new).toList();
        unevenColumns =
                columns.stream().filter(column -> isUneven(column.type())).toArray(VectorBuilder[]::new);
        evenBytesPerRow = types.stream()
                .filter(type -> !isUneven(type))
                .mapToLong(type -> Layout.of(type).width)
                .sum();
    }

    public List<VectorBuilder> columns() {
        return columns;
    }

    /** Counts a row, once each column has been given one value. */
    public void endRow() {
        rows++;
    }

    public int rows() {
        return rows;
    }

    /** Whether the batch has enough rows, or enough bytes, to be sent on. It still takes more. */
    public boolean isFull() {
        long size = rows * evenBytesPerRow;
        for (VectorBuilder column : unevenColumns) {
            size += column.sizeInBytes();
        }
        return rows >= FULL_ROWS || size >= FULL_BYTES;
    }

    /** The rows so far. They share this builder's memory, so they are valid until it is next changed. */
    public Batch build() {
        return new Batch(rows, columns.stream().map(VectorBuilder::build).toList());
    }

    public void clear() {
        rows = 0;
        columns.forEach(VectorBuilder::clear);
    }

    private static boolean isUneven(DataType type) {
        Layout layout = Layout.of(type);
        return layout == Layout.BYTES || layout == Layout.LIST || layout == Layout.STRUCT;
    }
}
