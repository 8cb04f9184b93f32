package dev.pintail.connectors.decoded;

import dev.pintail.connectors.format.RowReader;
import dev.pintail.protocol.type.Field;
import dev.pintail.storage.ByteRange;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One open file of such a format. It says what is wrong with a file by any exception. A {@link PintailException} is passed on
 * as it is.
 */
public interface Decoder {
    /** The file's columns, with the types that Spark gives them. */
    List<Field> schema();

    /** The lengths of its {@code char} columns, by name. Their values are read without padding. */
    default Map<String, Integer> charLengths() {
        return Map.of();
    }

    /** Exact, or else an estimate. */
    long rows() throws IOException;

    /** Ranges that cover the file, each of which a task can read alone. */
    List<ByteRange> parts();

    /** Reads these columns of a part, with values as in a {@link RowReader}. The positions ascend. */
    Rows read(ByteRange part, List<Integer> columns) throws IOException;

    /** Holds nothing but memory, so it needs no closing. */
    @FunctionalInterface
    interface Rows {
        /** Null after the last. */
        @Nullable
        Object @Nullable [] next() throws IOException;
    }

    /** Opens the files of one format. */
    @FunctionalInterface
    interface Opener {
        Decoder open(FileBytes file) throws IOException;
    }
}
