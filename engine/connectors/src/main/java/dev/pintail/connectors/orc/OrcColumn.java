package dev.pintail.connectors.orc;

import dev.pintail.protocol.type.DataType;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** The type that Spark gives to one of ORC's, and how to take its values from a vector. */
record OrcColumn(DataType type, Reader reader) {
    /** Takes a value that is not null. */
    @FunctionalInterface
    interface Reader {
        Object read(ColumnVector vector, int row);
    }

    @Nullable
    Object value(ColumnVector vector, int row) {
        int position = vector.isRepeating ? 0 : row;
        return !vector.noNulls && vector.isNull[position] ? null : reader.read(vector, position);
    }
}
