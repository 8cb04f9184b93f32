package dev.pintail.sdk.encoding;

import dev.pintail.protocol.type.Field;
import dev.pintail.sdk.batch.Batch;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;

/**
 * Rows that are held by column, and made as they are asked for. An object for each row and each value would take several times
 * the memory, and keep the garbage collector busy for longer than the rows take to arrive.
 */
final class PackedRows extends AbstractList<Row> implements RandomAccess {
    private final List<Field> schema;
    private final List<PackedColumn[]> batches = new ArrayList<>();

    /** The position of each batch's first row, and then the number of rows. No two are equal. */
    private final int[] starts;

    PackedRows(List<Field> schema, Iterator<Batch> source) {
        RowCodec codec = new RowCodec(schema);
        this.schema = codec.fields();
        List<Integer> positions = new ArrayList<>(List.of(0));
        source.forEachRemaining(batch -> {
            if (batch.rows() > 0) {
                positions.add(Math.addExact(positions.get(batches.size()), batch.rows()));
                batches.add(codec.pack(batch.columns()));
            }
        });
        starts = positions.stream().mapToInt(Integer::intValue).toArray();
    }

    @Override
    public Row get(int index) {
        int found = Arrays.binarySearch(starts, Objects.checkIndex(index, size()));
        int batch = found >= 0 ? found : -found - 2;
        return new Row(schema, batches.get(batch), index - starts[batch]);
    }

    @Override
    public int size() {
        return starts[batches.size()];
    }
}
