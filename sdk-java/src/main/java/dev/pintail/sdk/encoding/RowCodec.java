package dev.pintail.sdk.encoding;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.ArrayType;
import dev.pintail.protocol.type.CodedType;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.DecimalType;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.MapType;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.protocol.type.StructType;
import dev.pintail.sdk.batch.Vector;
import dev.pintail.sdk.batch.VectorBuilder;
import dev.pintail.sdk.batch.VectorReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Maps a {@link Row} to the columns of a schema. */
final class RowCodec implements StructCodec {
    private final List<Field> fields;
    private final Codec[] codecs;

    RowCodec(List<Field> fields) {
        this.fields = List.copyOf(fields);
        codecs = fields.stream().map(field -> codec(field.type())).toArray(Codec[]::new);
    }

    @Override
    public List<Field> fields() {
        return fields;
    }

    @Override
    public Row read(List<VectorReader> columns, int row) {
        @Nullable Object[] values = new Object[codecs.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = codecs[i].read(columns.get(i), row);
        }
        return new Row(fields, values);
    }

    /** The cells that the rows of these columns can share. */
    PackedColumn[] pack(List<Vector> columns) {
        PackedColumn[] packed = new PackedColumn[codecs.length];
        Arrays.setAll(packed, i -> PackedColumn.of(columns.get(i), codecs[i]));
        return packed;
    }

    @Override
    public void write(List<VectorBuilder> columns, Object value) {
        Row row = (Row) value;
        if (row.size() != codecs.length) {
            throw new PintailException(
                    ErrorCode.TYPE_MISMATCH,
                    "A row of " + row.size() + " values does not fit " + new StructType(fields).typeName());
        }
        for (int i = 0; i < codecs.length; i++) {
            try {
                codecs[i].write(columns.get(i), row.get(i));
            } catch (ClassCastException e) {
                throw inColumn(
                        i, ScalarCodecs.mismatch(row.getAs(i), codecs[i].type()).failure(), e);
            } catch (PintailException e) {
                throw inColumn(i, e.failure(), e);
            }
        }
    }

    private PintailException inColumn(int index, Failure failure, Exception cause) {
        return new PintailException(
                failure.code(), "Column '" + fields.get(index).name() + "': " + failure.message(), cause);
    }

    private static Codec codec(DataType type) {
        if (type instanceof ArrayType array) {
            return NestedCodecs.collection(codec(array.element()), ArrayList::new);
        }
        if (type instanceof MapType map) {
            return NestedCodecs.map(codec(map.key()), codec(map.value()));
        }
        if (type instanceof StructType struct) {
            return new RowCodec(struct.fields()).nested();
        }
        if (type instanceof CodedType coded) {
            return ScalarCodecs.of(coded);
        }
        return type instanceof DecimalType decimal ? ScalarCodecs.of(decimal) : ScalarCodecs.of((Primitive) type);
    }
}
