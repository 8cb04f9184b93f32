package dev.pintail.controlplane.result;

import java.io.Flushable;
import java.io.IOException;
import java.util.List;

/** Prints rows in a text format. */
interface RowWriter extends Flushable {
    void write(List<Column> columns, int row) throws IOException;
}
