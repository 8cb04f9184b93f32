package dev.pintail.sdk.encoding;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.Field;
import dev.pintail.sdk.batch.VectorReader;
import java.lang.reflect.Array;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads what {@link TagWriter} wrote, on one thread. */
final class TagReader implements Shape.Source, VectorReader.Parser<@Nullable Object> {
    private final Vocabulary vocabulary;
    private final OrderedInput input = new OrderedInput();
    /** The classes met so far by name. They are few, and matching their bytes makes no string. */
    private final List<NamedClass> classes = new ArrayList<>();

    /** The classes met so far by their positions in the vocabulary. */
    private final @Nullable NamedClass[] expected;

    private String lastSchemaText = "";
    private List<Field> lastSchema = List.of();

    TagReader(Vocabulary vocabulary) {
        this.vocabulary = vocabulary;
        expected = new NamedClass[vocabulary.names().size()];
    }

    @Nullable
    Object read(VectorReader column, int row) {
        return column.<@Nullable Object>parse(row, this);
    }

    @Override
    public @Nullable Object parse(byte[] bytes, int offset, int length) {
        input.open(bytes, offset);
        Object value = length == 0 ? null : read();
        if (length == 0 || input.position() != offset + length) {
            throw notTagged();
        }
        return value;
    }

    @Override
    public long integer(int property) {
        return input.readLong();
    }

    @Override
    public double real(int property) {
        return input.readDouble();
    }

    @Override
    public @Nullable String text(int property) {
        return input.skip(Tag.STRING.code()) ? input.readString() : (String) read();
    }

    @Override
    public @Nullable Object object(int property) {
        return read();
    }

    /** The commonest tags are tested apart, so that this is small enough to be compiled into its callers. */
    private @Nullable Object read() {
        int code = input.readByte();
        if (code == Tag.SHAPE.code()) {
            return readShape();
        }
        return code == Tag.LONG.code() ? Long.valueOf(input.readLong()) : read(code);
    }

    private Object readShape() {
        return Objects.requireNonNull(readClass().assembler).assemble(this);
    }

    private @Nullable Object read(int code) {
        return switch (Tag.of(code)) {
            case END -> throw notTagged();
            case NULL -> null;
            case STRING -> input.readString();
            case INT -> Integer.valueOf(input.readInt());
            case LONG -> Long.valueOf(input.readLong());
            case DOUBLE -> Double.valueOf(input.readDouble());
            case ENUM -> readClass().constants.get(input.readInt());
            case SHAPE -> readShape();
            case LIST -> readInto(new ArrayList<>());
            case SET -> readInto(new LinkedHashSet<>());
            case MAP -> readMap();
            case ENTRY -> new AbstractMap.SimpleEntry<@Nullable Object, @Nullable Object>(read(), read());
            case OPTIONAL -> Optional.ofNullable(read());
            case ROW -> readRow();
            case BYTES -> input.readCounted();
            case ARRAY -> readArray();
            case SERIALISED -> Serialisation.read(input.readCounted());
            case SCALAR -> readScalar(code - Tag.SCALAR.code());
        };
    }

    private Object readScalar(int format) {
        if (format >= ScalarFormat.ALL.size()) {
            throw notTagged();
        }
        return ScalarFormat.ALL.get(format).reader().apply(input);
    }

    private Collection<@Nullable Object> readInto(Collection<@Nullable Object> elements) {
        while (!input.skip(Tag.END.code())) {
            elements.add(read());
        }
        return elements;
    }

    private Object readMap() {
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        while (!input.skip(Tag.END.code())) {
            map.put(read(), read());
        }
        return map;
    }

    private Row readRow() {
        String schemaText = input.readString();
        if (!schemaText.equals(lastSchemaText)) {
            lastSchemaText = schemaText;
            lastSchema = SchemaText.parse(schemaText);
        }
        return new Row(lastSchema, readInto(new ArrayList<>()).toArray());
    }

    private Object readArray() {
        Class<?> element = readClass().type.getComponentType();
        int length = input.readInt();
        Object array = Array.newInstance(element, length);
        for (int i = 0; i < length; i++) {
            if (array instanceof double[] doubles) {
                doubles[i] = input.readDouble();
            } else if (array instanceof long[] longs) {
                longs[i] = input.readLong();
            } else if (array instanceof int[] ints) {
                ints[i] = input.readInt();
            } else {
                Array.set(array, i, read());
            }
        }
        return array;
    }

    private NamedClass readClass() {
        if (!input.skip(Vocabulary.MARK)) {
            return readClassName();
        }
        int position = input.readByte();
        NamedClass known = position < expected.length ? expected[position] : null;
        return known != null ? known : loadExpected(position);
    }

    private NamedClass loadExpected(int position) {
        if (position >= expected.length) {
            throw notTagged();
        }
        NamedClass named = new NamedClass(
                new byte[0], Serialisation.load(vocabulary.names().get(position)));
        expected[position] = named;
        return named;
    }

    private NamedClass readClassName() {
        for (int i = 0; i < classes.size(); i++) {
            if (input.skip(classes.get(i).name)) {
                return classes.get(i);
            }
        }
        int start = input.position();
        Class<?> type = Serialisation.load(input.readString());
        NamedClass named = new NamedClass(input.since(start), type);
        classes.add(named);
        return named;
    }

    private static PintailException notTagged() {
        return new PintailException(
                ErrorCode.INVALID_VALUE,
                "A binary value was not written from a Java object, and cannot be read as one");
    }

    private static final class NamedClass {
        final byte[] name;
        final Class<?> type;
        final Shape.@Nullable Assembler<TagReader> assembler;
        final List<?> constants;

        NamedClass(byte[] name, Class<?> type) {
            this.name = name;
            this.type = type;
            Shape shape = Shape.of(type);
            assembler = shape == null ? null : shape.assembler(TagReader.class);
            constants = type.isEnum() ? List.of(type.getEnumConstants()) : List.of();
        }
    }
}
