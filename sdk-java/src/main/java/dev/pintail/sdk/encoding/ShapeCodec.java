package dev.pintail.sdk.encoding;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.Field;
import dev.pintail.sdk.batch.VectorBuilder;
import dev.pintail.sdk.batch.VectorReader;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Maps a record or a bean to a column for each property. */
final class ShapeCodec implements StructCodec, Shape.Source, Shape.Sink {
    private final Shape shape;
    private final Shape.Assembler<ShapeCodec> assembler;
    private final Shape.Disassembler<ShapeCodec> disassembler;
    private final Codec[] codecs;
    private final List<Field> fields;

    // The row in hand. Keeping it here saves an object for each row.
    private List<VectorReader> readerList = List.of();
    private VectorReader[] readers = {};
    private List<VectorBuilder> builders = List.of();
    private int row;

    ShapeCodec(Shape shape, List<Codec> codecs) {
        this.shape = shape;
        assembler = shape.assembler(ShapeCodec.class);
        disassembler = shape.disassembler(ShapeCodec.class);
        this.codecs = codecs.toArray(Codec[]::new);
        fields = IntStream.range(0, codecs.size())
                .mapToObj(i -> new Field(
                        shape.properties().get(i).name(), codecs.get(i).type()))
                .toList();
    }

    @Override
    public List<Field> fields() {
        return fields;
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // A batch's rows all come with the one list.
    public Object read(List<VectorReader> columns, int row) {
        if (columns != readerList) {
            readerList = columns;
            readers = columns.toArray(VectorReader[]::new);
        }
        this.row = row;
        return assembler.assemble(this);
    }

    @Override
    public void write(List<VectorBuilder> columns, Object value) {
        if (value.getClass() != shape.type()) {
            throw new PintailException(
                    ErrorCode.TYPE_MISMATCH,
                    "A " + value.getClass().getName() + " does not fit the columns of "
                            + shape.type().getName());
        }
        builders = columns;
        disassembler.disassemble(value, this);
    }

    @Override
    public long integer(int property) {
        return primitive(property).longAt(row);
    }

    @Override
    public void integer(int property, long value) {
        builders.get(property).addLong(value);
    }

    @Override
    public double real(int property) {
        return primitive(property).doubleAt(row);
    }

    @Override
    public void real(int property, double value) {
        builders.get(property).addDouble(value);
    }

    @Override
    public @Nullable String text(int property) {
        VectorReader column = readers[property];
        return column.isNull(row) ? null : column.stringAt(row);
    }

    @Override
    public void text(int property, @Nullable String value) {
        object(property, value);
    }

    @Override
    public @Nullable Object object(int property) {
        Object value = codecs[property].read(readers[property], row);
        if (value == null && shape.properties().get(property).raw().isPrimitive()) {
            throw nullPrimitive(property);
        }
        return value;
    }

    @Override
    public void object(int property, @Nullable Object value) {
        try {
            codecs[property].write(builders.get(property), value);
        } catch (PintailException e) {
            throw new PintailException(
                    e.failure().code(), name(property) + ": " + e.failure().message(), e);
        }
    }

    private VectorReader primitive(int property) {
        VectorReader column = readers[property];
        if (column.isNull(row)) {
            throw nullPrimitive(property);
        }
        return column;
    }

    private PintailException nullPrimitive(int property) {
        return NestedCodecs.nullPrimitive(
                name(property), shape.properties().get(property).raw());
    }

    private String name(int property) {
        return shape.type().getSimpleName() + "." + fields.get(property).name();
    }
}
