package dev.pintail.sdk;

import dev.pintail.protocol.error.PintailException;
import dev.pintail.sdk.batch.Batch;
import dev.pintail.sdk.encoding.Encoder;
import dev.pintail.sdk.encoding.Encoders;
import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A value in its tagged form, from which any number of copies can be made. It need not be {@link Serializable} itself. */
final class Prototype<T extends @Nullable Object> implements Serializable {
    private static final Encoder<byte[]> BYTES = Encoders.of(byte[].class);

    private final byte[] tagged;
    private transient @Nullable IntFunction<T> reader;

    private Prototype(byte[] tagged) {
        this.tagged = tagged;
    }

    static <T extends @Nullable Object> Prototype<T> of(T value) {
        try {
            Batch row = Encoders.<T>tagged()
                    .encode(Collections.singletonList(value))
                    .get(0);
            return new Prototype<>(BYTES.decode(row).get(0));
        } catch (PintailException e) {
            throw Origins.located(e.failure(), Runner.caller());
        }
    }

    /** A new copy. Only one thread may make them. */
    T copy() {
        if (reader == null) {
            reader = Encoders.<T>tagged().reader(BYTES.encode(List.of(tagged)).get(0), 0);
        }
        return reader.apply(0);
    }

    /** An object that is deserialised as a copy of the value. */
    Serializable standIn() {
        return new StandIn(this);
    }

    private record StandIn(Prototype<?> prototype) implements Serializable {
        private @Nullable Object readResolve() {
            return prototype.copy();
        }
    }
}
