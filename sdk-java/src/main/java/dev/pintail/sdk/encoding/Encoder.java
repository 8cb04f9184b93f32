package dev.pintail.sdk.encoding;

import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Field;
import dev.pintail.sdk.batch.Batch;
import dev.pintail.sdk.batch.BatchBuilder;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Maps values to columns and back. An encoder may be shared between threads, but each reader and writer that it makes
 * belongs to one. Classes that are named in the data are found through the thread's context class loader.
 */
public interface Encoder<T extends @Nullable Object> extends Serializable {
    /** The columns that a value takes. */
    List<Field> schema();

    /**
     * Gives the value in each row, from this encoder's columns, which start at {@code firstColumn} of the batch. The values
     * share no memory with the batch.
     */
    IntFunction<T> reader(Batch batch, int firstColumn);

    /**
     * Adds each value to this encoder's columns, which start at {@code firstColumn} of the builder. The caller ends each row.
     * If it throws, the builder holds part of a row and must be cleared.
     */
    Consumer<T> writer(BatchBuilder builder, int firstColumn);

    default List<DataType> types() {
        return schema().stream().map(Field::type).toList();
    }

    /** A writer of batches that have just this encoder's columns. */
    default BatchWriter<T> writer() {
        return new BatchWriter<>(this);
    }

    default List<T> decode(Batch batch) {
        IntFunction<T> reader = reader(batch, 0);
        List<T> values = new ArrayList<>(batch.rows());
        for (int row = 0; row < batch.rows(); row++) {
            values.add(reader.apply(row));
        }
        return values;
    }

    /** The values as batches, each with its own memory. */
    default List<Batch> encode(Iterable<? extends T> values) {
        List<Batch> batches = new ArrayList<>();
        Iterator<? extends T> rest = values.iterator();
        while (rest.hasNext()) {
            BatchWriter<T> writer = writer();
            while (rest.hasNext() && !writer.isFull()) {
                writer.add(rest.next());
            }
            writer.flush(batches::add);
        }
        return batches;
    }
}
