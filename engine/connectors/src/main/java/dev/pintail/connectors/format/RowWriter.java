package dev.pintail.connectors.format;

import org.jspecify.annotations.Nullable;

/** Takes rows that Java encodes, with values as in a {@link RowReader}. Every failure is a {@link PintailException}. */
public interface RowWriter extends AutoCloseable {
    void write(@Nullable Object[] row);

    /** Makes the rows whole where they were written. */
    void finish();

    /** Makes a call that waits for another machine fail soon. Any thread may call this, and it does not block. */
    default void cancel() {}

    /** Abandons the rows, unless they were finished. */
    @Override
    void close();
}
