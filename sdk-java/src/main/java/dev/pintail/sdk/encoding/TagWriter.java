package dev.pintail.sdk.encoding;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.Field;
import dev.pintail.sdk.batch.VectorBuilder;
import java.io.Serializable;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes values as bytes that say what they hold, on one thread. {@link TagReader} reads them. */
final class TagWriter implements Shape.Sink {
    private static final int MAX_DEPTH = 200;

    private final Purpose purpose;
    private final OrderedOutput output = new OrderedOutput();
    private int depth;
    private List<Field> lastSchema = List.of();
    private String lastSchemaText = "";

    TagWriter(Purpose purpose) {
        this.purpose = purpose;
    }

    void write(VectorBuilder column, @Nullable Object value) {
        output.clear();
        depth = 0;
        try {
            write(value);
        } catch (PintailException e) {
            if (depth <= MAX_DEPTH || purpose == Purpose.KEY || !(value instanceof Serializable)) {
                throw e;
            }
            // The value may refer to itself, which Java's serialisation can follow.
            output.clear();
            output.writeByte(Tag.SERIALISED.code());
            output.writeCounted(Serialisation.write(value));
        }
        column.addBytes(output.array(), 0, output.size());
    }

    static byte[] toBytes(Object value) {
        TagWriter writer = new TagWriter(Purpose.VALUE);
        writer.write(value);
        return writer.output.cut(0);
    }

    @Override
    public void integer(int property, long value) {
        output.writeLong(value);
    }

    @Override
    public void real(int property, double value) {
        output.writeDouble(value);
    }

    @Override
    public void object(int property, @Nullable Object value) {
        write(value);
    }

    private void write(@Nullable Object value) {
        if (value instanceof String text) {
            output.writeByte(Tag.STRING.code());
            output.writeString(text);
        } else if (value instanceof Long number) {
            output.writeByte(Tag.LONG.code());
            output.writeLong(number);
        } else if (value instanceof Integer number) {
            output.writeByte(Tag.INT.code());
            output.writeLong(number);
        } else if (value instanceof Double number) {
            output.writeByte(Tag.DOUBLE.code());
            output.writeDouble(number);
        } else if (value == null) {
            output.writeByte(Tag.NULL.code());
        } else {
            writeByClass(value);
        }
    }

    @SuppressWarnings("EnumOrdinal") // Enums sort by ordinal, and every task of a job has the same classes.
    private void writeByClass(Object value) {
        TaggedClass type = TaggedClass.of(value.getClass());
        if (purpose == Purpose.KEY && type.whyNotKey != null) {
            throw new PintailException(
                    ErrorCode.UNSUPPORTED,
                    value.getClass().getTypeName() + " cannot be a key, or part of one: " + type.whyNotKey);
        }
        if (++depth > MAX_DEPTH) {
            throw new PintailException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "A %s is nested more than %d deep, or holds itself"
                            .formatted(value.getClass().getTypeName(), MAX_DEPTH));
        }
        output.writeRaw(type.header);
        switch (type.tag) {
            case SHAPE -> Objects.requireNonNull(type.shape).disassemble(value, this);
            case SCALAR -> Objects.requireNonNull(type.scalar).write(output, value);
            case ENUM -> output.writeLong(((Enum<?>) value).ordinal());
            case LIST -> writeInOrder((Collection<?>) value, this::write);
            case SET -> writeUnordered((Set<?>) value, this::write);
            case MAP -> writeUnordered(((Map<?, ?>) value).entrySet(), this::writeEntry);
            case ENTRY -> writeEntry(value);
            case OPTIONAL -> write(((Optional<?>) value).orElse(null));
            case ROW -> writeRow((Row) value);
            case BYTES -> output.writeCounted((byte[]) value);
            case ARRAY -> writeArray(value);
            default -> output.writeCounted(Serialisation.write(value));
        }
        depth--;
    }

    private void writeInOrder(Collection<?> elements, Consumer<@Nullable Object> writer) {
        for (Object element : elements) {
            writer.accept(element);
        }
        output.writeByte(Tag.END.code());
    }

    private void writeUnordered(Set<?> elements, Consumer<@Nullable Object> writer) {
        if (purpose == Purpose.VALUE) {
            writeInOrder(elements, writer);
            return;
        }
        List<byte[]> written = new ArrayList<>();
        for (Object element : elements) {
            int start = output.size();
            writer.accept(element);
            written.add(output.cut(start));
        }
        written.sort(Arrays::compareUnsigned);
        written.forEach(output::writeRaw);
        output.writeByte(Tag.END.code());
    }

    private void writeEntry(@Nullable Object value) {
        Map.Entry<?, ?> entry = (Map.Entry<?, ?>) Objects.requireNonNull(value);
        write(entry.getKey());
        write(entry.getValue());
    }

    private void writeRow(Row row) {
        if (purpose == Purpose.VALUE && !row.schema().equals(lastSchema)) {
            lastSchema = row.schema();
            lastSchemaText = SchemaText.print(lastSchema);
        }
        output.writeString(lastSchemaText);
        writeInOrder(row.toList(), this::write);
    }

    private void writeArray(Object array) {
        int length = Array.getLength(array);
        output.writeLong(length);
        for (int i = 0; i < length; i++) {
            if (array instanceof double[] doubles) {
                output.writeDouble(doubles[i]);
            } else if (array instanceof long[] longs) {
                output.writeLong(longs[i]);
            } else if (array instanceof int[] ints) {
                output.writeLong(ints[i]);
            } else {
                write(array instanceof Object[] objects ? objects[i] : Array.get(array, i));
            }
        }
    }
}
