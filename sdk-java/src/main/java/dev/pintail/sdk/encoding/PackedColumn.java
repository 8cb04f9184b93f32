package dev.pintail.sdk.encoding;

import dev.pintail.protocol.type.DecimalType;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.sdk.batch.Vector;
import dev.pintail.sdk.batch.VectorReader;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One column's values for many rows, in memory of its own. Any thread may read it. */
sealed interface PackedColumn {
    /** A longer string is made just once, since callers expect a getter to take no time. */
    int LONGEST_PACKED_STRING = 256;

    @Nullable
    Object at(int row);

    static PackedColumn of(Vector vector, Codec codec) {
        VectorReader reader = new VectorReader(vector);
        if (isCheapToRemake(reader, vector.length())) {
            return new Encoded(new VectorReader(copy(vector)), codec);
        }
        @Nullable Object[] values = new Object[vector.length()];
        Arrays.setAll(values, row -> codec.read(reader, row));
        return new Decoded(Arrays.<@Nullable Object>asList(values));
    }

    /** Whether the values are small and immutable, so that nobody can tell if each read makes a new one. */
    private static boolean isCheapToRemake(VectorReader column, int rows) {
        if (column.type() != Primitive.STRING) {
            return column.type() instanceof DecimalType
                    || (column.type() instanceof Primitive && column.type() != Primitive.BINARY);
        }
        for (int row = 0; row < rows; row++) {
            if (column.end(row) - column.start(row) > LONGEST_PACKED_STRING) {
                return false;
            }
        }
        return true;
    }

    private static Vector copy(Vector flat) {
        List<ByteBuffer> buffers = flat.buffers().stream()
                .map(buffer -> ByteBuffer.allocate(buffer.remaining())
                        .put(buffer.duplicate())
                        .flip()
                        .order(buffer.order()))
                .toList();
        return new Vector(flat.type(), flat.length(), flat.nullCount(), buffers, List.of());
    }

    /** Values that are made each time that they are read. */
    record Encoded(VectorReader reader, Codec codec) implements PackedColumn {
        @Override
        public @Nullable Object at(int row) {
            return codec.read(reader, row);
        }
    }

    /** Values that have been made already. */
    record Decoded(List<@Nullable Object> values) implements PackedColumn {
        @Override
        public @Nullable Object at(int row) {
            return values.get(row);
        }
    }
}
