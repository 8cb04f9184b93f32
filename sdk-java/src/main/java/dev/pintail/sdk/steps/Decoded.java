package dev.pintail.sdk.steps;

import dev.pintail.sdk.batch.Batch;
import java.io.Serializable;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The rows of the step's input, as objects. */
final class Decoded<T extends @Nullable Object> extends Flow<T> {
    private final Decoder<T> decoder;

    /** The reading half of an encoder. */
    @FunctionalInterface
    interface Decoder<T extends @Nullable Object> extends Serializable {
        IntFunction<T> reader(Batch batch, int firstColumn);
    }

    Decoded(Decoder<T> decoder) {
        this.decoder = decoder;
    }

    @Override
    Pump open(Task task, Receiver<T> receiver) {
        return new Pump() {
            private @Nullable IntFunction<T> reader;
            private int rows;
            private int row;

            @Override
            public boolean run() {
                while (reader == null || pushRows(reader)) {
                    if (!task.input().hasNext()) {
                        return true;
                    }
                    Batch batch = task.input().next();
                    reader = decoder.reader(batch, 0);
                    rows = batch.rows();
                    row = 0;
                }
                return false;
            }

            private boolean pushRows(IntFunction<T> elements) {
                while (row < rows) {
                    T element;
                    try {
                        element = elements.apply(row++);
                    } catch (RuntimeException e) {
                        throw task.site().blame(e);
                    }
                    if (!receiver.accept(element)) {
                        return false;
                    }
                }
                return true;
            }
        };
    }
}
