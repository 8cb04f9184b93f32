package dev.pintail.sdk.encoding;

import dev.pintail.sdk.batch.ArrowStreams;
import dev.pintail.sdk.batch.Batch;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.stream.Stream;

/** Sends values and encoders the way that a job does. */
final class Trips {
    private Trips() {}

    /** Writes values to a stream, and reads them with a serialised copy of the encoder. */
    static <T> List<T> through(Encoder<T> encoder, List<? extends T> values) {
        return read(serialised(encoder), ArrowStreams.write(encoder.schema(), encoder.encode(values)));
    }

    static <T> List<T> read(Encoder<T> encoder, byte[] stream) {
        try (Stream<Batch> batches = ArrowStreams.read(new ByteArrayInputStream(stream), encoder.types())) {
            return batches.flatMap(batch -> encoder.decode(batch).stream()).toList();
        }
    }

    static <T> T serialised(T value) {
        return Codec.cast(Serialisation.read(Serialisation.write(value)));
    }
}
