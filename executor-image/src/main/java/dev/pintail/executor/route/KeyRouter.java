package dev.pintail.executor.route;

import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Primitive;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;

/** Routes by a binary key in the last column. It works on copies in arrays, which cost the least to read. */
abstract class KeyRouter implements Router {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    private byte[] bytes = {};

    /** The partition of the key in a range of an array, which has a word to spare after it. */
    abstract int partition(byte[] keys, int start, int end);

    abstract int partitionOfNull();

    /** Up to eight bytes of a range, the first highest, with zeros after its end. */
    static long word(byte[] keys, int start, int end) {
        long word = (long) WORDS.get(keys, start);
        return end - start >= Long.BYTES ? word : word & ~(-1L >>> ((end - start) * Byte.SIZE));
    }

    @Override
    public final List<DataType> keyTypes() {
        return List.of(Primitive.BINARY);
    }

    @Override
    public final void route(VectorSchemaRoot rows, ArrowBuf partitions) {
        FieldVector keys = rows.getFieldVectors().getLast();
        int count = rows.getRowCount();
        if (count == 0) {
            return;
        }
        int[] offsets = new int[count + 1];
        ints(keys.getOffsetBuffer(), offsets.length).get(offsets);
        if (bytes.length < offsets[count] + Long.BYTES) {
            bytes = new byte[offsets[count] + Long.BYTES];
        }
        keys.getDataBuffer().getBytes(0, bytes, 0, offsets[count]);
        int[] found = partitions(offsets);
        if (keys.getNullCount() > 0) {
            for (int row = 0; row < count; row++) {
                found[row] = keys.isNull(row) ? partitionOfNull() : found[row];
            }
        }
        ints(partitions, count).put(found);
    }

    private int[] partitions(int[] offsets) {
        int[] found = new int[offsets.length - 1];
        for (int row = 0; row < found.length; row++) {
            found[row] = partition(bytes, offsets[row], offsets[row + 1]);
        }
        return found;
    }

    private static IntBuffer ints(ArrowBuf buffer, int count) {
        return buffer.nioBuffer(0, count * Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .asIntBuffer();
    }
}
