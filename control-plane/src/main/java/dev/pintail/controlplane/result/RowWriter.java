package dev.pintail.controlplane.result;

import java.io.Flushable;
import java.io.IOException;
import java.util.List;

/** Takes rows one by one, as text. */
interface RowWriter extends Flushable {
    void write(List<Column> columns, int row) throws IOException;

    /** Whether it has no use for more rows, so that the rest need not be read. */
    default boolean isFull() {
        return false;
    }
}
