package dev.pintail.sdk.encoding;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.StructType;
import dev.pintail.sdk.batch.VectorBuilder;
import dev.pintail.sdk.batch.VectorReader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Maps a value with named parts to one column for each. The columns are a batch's own, or the fields of a struct. */
interface StructCodec {
    List<Field> fields();

    Object read(List<VectorReader> columns, int row);

    void write(List<VectorBuilder> columns, Object value);

    /** The codec of the same values as one column of structs. */
    default Codec nested() {
        return new Codec(new StructType(fields()), (in, row) -> read(in.children(), row), (out, value) -> {
            write(out.children(), value);
            out.endNested();
        });
    }

    /** Adds a value that is a whole row, and so has no way to be null. */
    default void writeRow(List<VectorBuilder> columns, @Nullable Object value) {
        if (value == null) {
            throw new PintailException(
                    ErrorCode.INVALID_VALUE,
                    "A null cannot be a row of " + new StructType(fields()).typeName() + ". Filter it out first");
        }
        write(columns, value);
    }
}
