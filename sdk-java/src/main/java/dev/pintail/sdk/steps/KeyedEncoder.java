package dev.pintail.sdk.steps;

import dev.pintail.protocol.type.Field;
import dev.pintail.sdk.batch.Batch;
import dev.pintail.sdk.batch.BatchBuilder;
import dev.pintail.sdk.encoding.Encoder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Maps pairs to the key's columns and then the value's, which are named by position. */
public record KeyedEncoder<K extends @Nullable Object, V extends @Nullable Object, P extends Keyed<K, V>>(
        Encoder<K> keys, Encoder<V> values, Keyed.Maker<K, V, P> maker) implements Encoder<P> {
    @Override
    public List<Field> schema() {
        List<Field> fields = new ArrayList<>();
        Stream.concat(keys.types().stream(), values.types().stream())
                .forEach(type -> fields.add(new Field("c" + fields.size(), type)));
        return fields;
    }

    @Override
    public IntFunction<P> reader(Batch batch, int firstColumn) {
        IntFunction<K> key = keys.reader(batch, firstColumn);
        IntFunction<V> value = values.reader(batch, firstColumn + keys.schema().size());
        return row -> maker.make(key.apply(row), value.apply(row));
    }

    @Override
    public Consumer<P> writer(BatchBuilder builder, int firstColumn) {
        Consumer<K> key = keys.writer(builder, firstColumn);
        Consumer<V> value = values.writer(builder, firstColumn + keys.schema().size());
        return pair -> {
            key.accept(pair.key());
            value.accept(pair.value());
        };
    }
}
