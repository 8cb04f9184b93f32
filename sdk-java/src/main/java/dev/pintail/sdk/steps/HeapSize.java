package dev.pintail.sdk.steps;

import dev.pintail.sdk.batch.VectorReader;
import dev.pintail.sdk.encoding.BatchWriter;
import dev.pintail.sdk.encoding.Encoders;
import org.jspecify.annotations.Nullable;

/** Guesses how much of the heap objects fill, from how many bytes they are tagged in. It errs on the high side. */
final class HeapSize {
    private static final int PER_OBJECT = 24;

    /** A number in a hash set is tagged in some six bytes, and fills about eight times that. */
    private static final int PER_BYTE = 8;

    private final BatchWriter<@Nullable Object> writer =
            Encoders.<@Nullable Object>tagged().writer();
    private int taggedBytes;

    static long of(@Nullable Object value, int taggedBytes) {
        if (value instanceof String || value instanceof byte[]) {
            return 2L * (PER_OBJECT + taggedBytes);
        }
        return PER_OBJECT + (long) PER_BYTE * taggedBytes;
    }

    long of(@Nullable Object value) {
        writer.add(value);
        writer.flush(batch -> taggedBytes = new VectorReader(batch.columns().get(0)).end(0));
        int className = value instanceof Record ? value.getClass().getName().length() : 0;
        return of(value, taggedBytes - className);
    }
}
