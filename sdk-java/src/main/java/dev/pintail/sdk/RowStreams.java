package dev.pintail.sdk;

import dev.pintail.protocol.type.Field;
import dev.pintail.sdk.batch.Batch;
import dev.pintail.sdk.encoding.Encoder;
import dev.pintail.sdk.encoding.Encoders;
import dev.pintail.sdk.encoding.Row;
import dev.pintail.sdk.encoding.RowList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.stream.Stream;

/** Rows as they are downloaded. */
final class RowStreams {
    private RowStreams() {}

    static Stream<Row> decode(Stream<Batch> batches, List<Field> schema) {
        Encoder<Row> encoder = Encoders.rows(schema);
        return batches.flatMap(batch -> encoder.decode(batch).stream());
    }

    /** Every row, in a list that is the caller's to change. It closes the batches. */
    static List<Row> collect(Stream<Batch> batches, List<Field> schema) {
        try (batches) {
            return new RowList(schema, batches.iterator());
        }
    }

    /** An iterator that closes the stream when it reaches the end. */
    static <T> Iterator<T> closingAtEnd(Stream<T> stream) {
        Iterator<T> values = stream.iterator();
        return new Iterator<>() {
            private boolean ended;

            @Override
            public boolean hasNext() {
                if (!ended && !values.hasNext()) {
                    ended = true;
                    stream.close();
                }
                return !ended;
            }

            @Override
            public T next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                return values.next();
            }
        };
    }
}
