package dev.pintail.sdk.encoding;

import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.sdk.batch.Batch;
import dev.pintail.sdk.batch.BatchBuilder;
import dev.pintail.sdk.batch.VectorBuilder;
import dev.pintail.sdk.batch.VectorReader;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The encoder of {@link Encoders#tagged} and {@link Encoders#taggedKey}. */
record TaggedEncoder<T extends @Nullable Object>(Purpose purpose, Vocabulary vocabulary) implements Encoder<T> {
    private static final List<Field> SCHEMA = List.of(new Field(Encoders.VALUE, Primitive.BINARY));

    @Override
    public List<Field> schema() {
        return SCHEMA;
    }

    @Override
    public IntFunction<T> reader(Batch batch, int firstColumn) {
        VectorReader column = Columns.readers(batch, firstColumn, SCHEMA).get(0);
        TagReader reader = new TagReader(vocabulary);
        return row -> Codec.<T>cast(column.isNull(row) ? null : reader.read(column, row));
    }

    @Override
    public Consumer<T> writer(BatchBuilder builder, int firstColumn) {
        VectorBuilder column = builder.columns().get(firstColumn);
        TagWriter writer = new TagWriter(purpose, vocabulary);
        return value -> writer.write(column, value);
    }
}
