package dev.pintail.executor.kernel;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import org.duckdb.DuckDBReadableVector;

/**
 * The strings that the kernel hands to a Java function, read where they lie. The driver's own reader makes a native call for
 * each, which costs more than most functions do.
 *
 * <p>The layout is the C API's {@code duckdb_string_t}: a length, and then the bytes or, after four of them, their address.
 */
final class StringColumn {
    private static final int ENTRY = 16;
    private static final int LONGEST_INLINE = 12;
    private static final VarHandle DATA = dataField();

    @SuppressWarnings("restricted") // The kernel keeps the bytes for as long as the call lasts.
    private static final MemorySegment MEMORY = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

    private final ByteBuffer entries;

    // An entry of zeros is the empty string.
    private long lastHead;
    private long lastTail;
    private String last = "";

    StringColumn(DuckDBReadableVector vector) {
        entries = ((ByteBuffer) DATA.get(vector)).duplicate().order(ByteOrder.nativeOrder());
    }

    /** The string in a row that is not null. A constant, such as a pattern, is decoded once. */
    String at(int row) {
        int entry = row * ENTRY;
        long head = entries.getLong(entry);
        long tail = entries.getLong(entry + Long.BYTES);
        if (head != lastHead || tail != lastTail) {
            byte[] bytes = new byte[entries.getInt(entry)];
            if (bytes.length <= LONGEST_INLINE) {
                entries.get(entry + Integer.BYTES, bytes);
            } else {
                MemorySegment.copy(MEMORY, ValueLayout.JAVA_BYTE, tail, bytes, 0, bytes.length);
            }
            last = new String(bytes, StandardCharsets.UTF_8);
            lastHead = head;
            lastTail = tail;
        }
        return last;
    }

    private static VarHandle dataField() {
        try {
            return MethodHandles.privateLookupIn(DuckDBReadableVector.class, MethodHandles.lookup())
                    .findVarHandle(DuckDBReadableVector.class, "data", ByteBuffer.class);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("This version of DuckDB's driver holds a vector otherwise", e);
        }
    }
}
