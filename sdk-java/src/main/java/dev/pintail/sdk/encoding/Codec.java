package dev.pintail.sdk.encoding;

import dev.pintail.protocol.type.DataType;
import dev.pintail.sdk.batch.VectorBuilder;
import dev.pintail.sdk.batch.VectorReader;
import org.jspecify.annotations.Nullable;

/** Maps one kind of Java value to one column. Its reader and writer never see a null. */
record Codec(
        DataType type,
        Reader reader,
        Writer writer,
        @Nullable Object absent) {
    /** Reads the value in a row. */
    interface Reader {
        @Nullable
        Object read(VectorReader column, int row);
    }

    /** Adds one value. */
    interface Writer {
        void write(VectorBuilder column, Object value);
    }

    /** A codec that reads a null as null. */
    Codec(DataType type, Reader reader, Writer writer) {
        this(type, reader, writer, null);
    }

    @Nullable
    Object read(VectorReader column, int row) {
        return column.isNull(row) ? absent : reader.read(column, row);
    }

    void write(VectorBuilder column, @Nullable Object value) {
        if (value == null) {
            column.addNull();
        } else {
            writer.write(column, value);
        }
    }

    /** A value that was read, as the type that its encoder was made for. */
    // An encoder's type is erased, and whether it admits null is for its user to say.
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals", "NullAway"})
    static <T extends @Nullable Object> T cast(@Nullable Object value) {
        return (T) value;
    }
}
