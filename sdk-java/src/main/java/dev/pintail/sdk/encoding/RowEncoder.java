package dev.pintail.sdk.encoding;

import dev.pintail.protocol.type.Field;
import dev.pintail.sdk.batch.Batch;
import dev.pintail.sdk.batch.BatchBuilder;
import dev.pintail.sdk.batch.VectorBuilder;
import dev.pintail.sdk.batch.VectorReader;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/** The encoder of {@link Encoders#rows}. */
final class RowEncoder implements Encoder<Row> {
    private final RowCodec codec;

    RowEncoder(List<Field> schema) {
        codec = new RowCodec(schema);
    }

    @Override
    public List<Field> schema() {
        return codec.fields();
    }

    @Override
    public IntFunction<Row> reader(Batch batch, int firstColumn) {
        List<VectorReader> columns = Columns.readers(batch, firstColumn, schema());
        return row -> codec.read(columns, row);
    }

    @Override
    public Consumer<Row> writer(BatchBuilder builder, int firstColumn) {
        List<VectorBuilder> columns = Columns.builders(builder, firstColumn, schema());
        return row -> codec.writeRow(columns, row);
    }

    private Object writeReplace() {
        return new Serialised(SchemaText.print(schema()));
    }

    private record Serialised(String schema) implements Serializable {
        private Object readResolve() {
            return new RowEncoder(SchemaText.parse(schema));
        }
    }
}
