package dev.pintail.sdk.steps;

import dev.pintail.protocol.type.Field;
import dev.pintail.sdk.batch.Batch;
import dev.pintail.sdk.batch.BatchBuilder;
import dev.pintail.sdk.encoding.Encoder;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Maps values to the columns of another encoder, by converting them to and from its values. */
public record ConvertedEncoder<S extends @Nullable Object, T extends @Nullable Object>(
        Encoder<S> stored, Conversion<S, T> afterReading, Conversion<T, S> beforeWriting) implements Encoder<T> {
    /** One direction. */
    @FunctionalInterface
    public interface Conversion<A extends @Nullable Object, B extends @Nullable Object> extends Serializable {
        B apply(A value);
    }

    @Override
    public List<Field> schema() {
        return stored.schema();
    }

    @Override
    public IntFunction<T> reader(Batch batch, int firstColumn) {
        IntFunction<S> reader = stored.reader(batch, firstColumn);
        return row -> afterReading.apply(reader.apply(row));
    }

    @Override
    public Consumer<T> writer(BatchBuilder builder, int firstColumn) {
        Consumer<S> writer = stored.writer(builder, firstColumn);
        return value -> writer.accept(beforeWriting.apply(value));
    }
}
