package dev.pintail.sdk.encoding;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.ArrayType;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.DecimalType;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.MapType;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.protocol.type.StructType;
import dev.pintail.protocol.type.TimeType;
import dev.pintail.sdk.batch.Batch;
import dev.pintail.sdk.batch.BatchBuilder;
import dev.pintail.sdk.batch.VectorBuilder;
import dev.pintail.sdk.batch.VectorReader;
import java.util.List;
import java.util.stream.IntStream;

/** Picks an encoder's columns out of a batch. */
final class Columns {
    private Columns() {}

    /**
     * Readers of the schema's columns.
     *
     * @throws PintailException if the batch has other types there
     */
    static List<VectorReader> readers(Batch batch, int first, List<Field> schema) {
        List<VectorReader> readers = VectorReader.of(batch.columns().subList(first, first + schema.size()));
        for (int i = 0; i < schema.size(); i++) {
            Field field = schema.get(i);
            if (!isReadableAs(readers.get(i).type(), field.type())) {
                throw new PintailException(
                        ErrorCode.TYPE_MISMATCH,
                        "Column '%s' is %s, and cannot be read as %s. Cast it first"
                                .formatted(
                                        field.name(),
                                        readers.get(i).type().typeName(),
                                        field.type().typeName()));
            }
        }
        return readers;
    }

    static List<VectorBuilder> builders(BatchBuilder builder, int first, List<Field> schema) {
        return List.copyOf(builder.columns().subList(first, first + schema.size()));
    }

    /** The names of fields make no difference to reading, and nor do the digits of decimals. */
    private static boolean isReadableAs(DataType actual, DataType wanted) {
        if (actual instanceof ArrayType from && wanted instanceof ArrayType to) {
            return isReadableAs(from.element(), to.element());
        }
        if (actual instanceof MapType from && wanted instanceof MapType to) {
            return isReadableAs(from.key(), to.key()) && isReadableAs(from.value(), to.value());
        }
        if (actual instanceof StructType from && wanted instanceof StructType to) {
            return from.fields().size() == to.fields().size()
                    && IntStream.range(0, to.fields().size())
                            .allMatch(i -> isReadableAs(
                                    from.fields().get(i).type(),
                                    to.fields().get(i).type()));
        }
        return actual.equals(wanted)
                || actual == Primitive.VOID
                || (actual instanceof DecimalType && wanted instanceof DecimalType)
                || (actual instanceof TimeType && wanted instanceof TimeType);
    }
}
