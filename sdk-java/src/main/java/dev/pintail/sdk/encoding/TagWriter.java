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
import java.util.HashMap;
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
    private final Vocabulary vocabulary;
    private final Map<Class<?>, Form> forms = new HashMap<>();
    private final OrderedOutput output = new OrderedOutput();
    private int depth;
    private @Nullable Form lastForm;
    private List<Field> lastSchema = List.of();
    private String lastSchemaText = "";

    /** How this writer starts the instances of a class, and takes them apart if they have a shape. */
    @SuppressWarnings("ArrayRecordComponent") // Forms are never compared.
    private record Form(Class<?> of, TaggedClass type, byte[] header, Shape.@Nullable Disassembler<TagWriter> parts) {}

    TagWriter(Purpose purpose, Vocabulary vocabulary) {
        this.purpose = purpose;
        this.vocabulary = vocabulary;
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
        TagWriter writer = new TagWriter(Purpose.VALUE, Vocabulary.NONE);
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
    public void text(int property, @Nullable String value) {
        if (value == null) {
            output.writeByte(Tag.NULL.code());
        } else {
            writeText(value);
        }
    }

    @Override
    public void object(int property, @Nullable Object value) {
        write(value);
    }

    private void write(@Nullable Object value) {
        if (value instanceof String text) {
            writeText(text);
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

    private void writeText(String text) {
        output.writeByte(Tag.STRING.code());
        output.writeString(text);
    }

    private void writeByClass(Object value) {
        Form form = lastForm;
        if (form == null || form.of != value.getClass()) {
            form = forms.computeIfAbsent(value.getClass(), this::form);
            lastForm = form;
        }
        if (++depth > MAX_DEPTH) {
            throw new PintailException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "A %s is nested more than %d deep, or holds itself"
                            .formatted(value.getClass().getTypeName(), MAX_DEPTH));
        }
        output.writeRaw(form.header);
        if (form.parts != null) {
            form.parts.disassemble(value, this);
        } else {
            writeContents(form.type, value);
        }
        depth--;
    }

    private Form form(Class<?> of) {
        TaggedClass type = TaggedClass.of(of);
        if (purpose == Purpose.KEY && type.whyNotKey != null) {
            throw new PintailException(
                    ErrorCode.UNSUPPORTED, of.getTypeName() + " cannot be a key, or part of one: " + type.whyNotKey);
        }
        return new Form(
                of,
                type,
                type.header(vocabulary),
                type.shape == null ? null : type.shape.disassembler(TagWriter.class));
    }

    @SuppressWarnings("EnumOrdinal") // Enums sort by ordinal, and every task of a job has the same classes.
    private void writeContents(TaggedClass type, Object value) {
        switch (type.tag) {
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
