package dev.pintail.sdk.encoding;

import dev.pintail.protocol.type.Field;
import dev.pintail.sdk.batch.Batch;
import dev.pintail.sdk.batch.BatchBuilder;
import dev.pintail.sdk.batch.VectorBuilder;
import dev.pintail.sdk.batch.VectorReader;
import java.io.Serializable;
import java.lang.reflect.Type;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The encoder of {@link Encoders#of(Type)}. */
final class TypeEncoder<T extends @Nullable Object> implements Encoder<T> {
    private final JavaType type;
    private final List<Field> schema;

    TypeEncoder(JavaType type) {
        this.type = type;
        StructCodec struct = new TypeCodecs().struct(type);
        schema = struct != null
                ? struct.fields()
                : List.of(new Field(Encoders.VALUE, new TypeCodecs().codec(type).type()));
    }

    @Override
    public List<Field> schema() {
        return schema;
    }

    @Override
    public IntFunction<T> reader(Batch batch, int firstColumn) {
        List<VectorReader> columns = Columns.readers(batch, firstColumn, schema);
        StructCodec struct = new TypeCodecs().struct(type);
        if (struct != null) {
            return row -> Codec.<T>cast(struct.read(columns, row));
        }
        Codec codec = new TypeCodecs().codec(type);
        VectorReader column = columns.get(0);
        return row -> Codec.<T>cast(codec.read(column, row));
    }

    @Override
    public Consumer<T> writer(BatchBuilder builder, int firstColumn) {
        List<VectorBuilder> columns = Columns.builders(builder, firstColumn, schema);
        StructCodec struct = new TypeCodecs().struct(type);
        if (struct != null) {
            return value -> struct.writeRow(columns, value);
        }
        Codec codec = new TypeCodecs().codec(type);
        VectorBuilder column = columns.get(0);
        return value -> codec.write(column, value);
    }

    private Object writeReplace() {
        return new Serialised(type);
    }

    private record Serialised(JavaType type) implements Serializable {
        private Object readResolve() {
            return new TypeEncoder<>(type);
        }
    }
}
