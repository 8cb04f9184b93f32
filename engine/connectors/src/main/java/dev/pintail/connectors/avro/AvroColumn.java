package dev.pintail.connectors.avro;

import dev.pintail.protocol.type.DataType;
import java.io.IOException;
import org.apache.avro.io.Decoder;
import org.jspecify.annotations.Nullable;

/** The type that Spark gives to an Avro schema, and how to decode its values. */
record AvroColumn(DataType type, Reader reader) {
    @FunctionalInterface
    interface Reader {
        @Nullable
        Object read(Decoder bytes) throws IOException;
    }
}
