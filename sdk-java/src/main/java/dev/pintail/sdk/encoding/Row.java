package dev.pintail.sdk.encoding;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.Field;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An immutable row of a DataFrame, or the value of a struct. Its values are boxed primitives, {@code String}, {@code
 * BigDecimal}, {@code byte[]}, {@code LocalDate}, {@code Instant}, {@code LocalDateTime}, {@code Duration}, {@code Period},
 * {@code List}, {@code Map} and {@code Row}. Rows with equal values are equal, whatever their schemas.
 *
 * <p>A getter of a primitive throws if the value is null, and any other returns null. A number may be read as a wider one.
 */
public final class Row implements Serializable {
    private final List<Field> schema;

    /** The values, or else for each a {@link PackedColumn} that has it at {@link #position}. */
    private final @Nullable Object[] cells;

    private final int position;

    Row(List<Field> schema, @Nullable Object[] values) {
        this(schema, values, 0);
    }

    Row(List<Field> schema, @Nullable Object[] cells, int position) {
        this.schema = schema;
        this.cells = cells;
        this.position = position;
    }

    /** A row with no schema, whose values are known by position alone. */
    public static Row of(@Nullable Object... values) {
        return new Row(List.of(), Arrays.copyOf(values, values.length, Object[].class));
    }

    /** The names and types of the values, or nothing for a row from {@link #of}. */
    public List<Field> schema() {
        return schema;
    }

    public int size() {
        return cells.length;
    }

    public int length() {
        return size();
    }

    /** The position of the column that has this name, or failing that, has it in another case. */
    public int fieldIndex(String name) {
        int exact = indexOf(name, String::equals);
        int index = exact >= 0 ? exact : indexOf(name, String::equalsIgnoreCase);
        if (index < 0) {
            String known = schema.isEmpty()
                    ? "It has no schema, so read it by position"
                    : schema.stream().map(Field::name).collect(Collectors.joining(", ", "Its columns are ", ""));
            throw new PintailException(ErrorCode.UNKNOWN_COLUMN, "The row has no column '" + name + "'. " + known);
        }
        return index;
    }

    public boolean isNullAt(int index) {
        return get(index) == null;
    }

    public @Nullable Object get(int index) {
        return cells[index] instanceof PackedColumn column ? column.at(position) : cells[index];
    }

    // As in Spark, the caller names the type, and knows whether the column has nulls.
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals", "NullAway"})
    public <T> T getAs(int index) {
        return (T) get(index);
    }

    @SuppressWarnings("TypeParameterUnusedInFormals") // As in Spark, the caller names the type.
    public <T> T getAs(String name) {
        return getAs(fieldIndex(name));
    }

    public boolean getBoolean(int index) {
        return required(index, get(index), Boolean.class);
    }

    public byte getByte(int index) {
        return required(index, get(index), Byte.class);
    }

    public short getShort(int index) {
        Object value = get(index);
        return value instanceof Byte narrow ? narrow.shortValue() : required(index, value, Short.class);
    }

    public int getInt(int index) {
        Object value = get(index);
        return value instanceof Short || value instanceof Byte
                ? ((Number) value).intValue()
                : required(index, value, Integer.class);
    }

    public long getLong(int index) {
        Object value = get(index);
        return value instanceof Integer || value instanceof Short || value instanceof Byte
                ? ((Number) value).longValue()
                : required(index, value, Long.class);
    }

    public float getFloat(int index) {
        return required(index, get(index), Float.class);
    }

    public double getDouble(int index) {
        Object value = get(index);
        return value instanceof Float narrow ? narrow.doubleValue() : required(index, value, Double.class);
    }

    public String getString(int index) {
        return checked(index, get(index), String.class);
    }

    public BigDecimal getDecimal(int index) {
        return checked(index, get(index), BigDecimal.class);
    }

    public byte[] getBytes(int index) {
        return checked(index, get(index), byte[].class);
    }

    public LocalDate getLocalDate(int index) {
        return checked(index, get(index), LocalDate.class);
    }

    public Instant getInstant(int index) {
        return checked(index, get(index), Instant.class);
    }

    public LocalDateTime getLocalDateTime(int index) {
        return checked(index, get(index), LocalDateTime.class);
    }

    public <T> List<T> getList(int index) {
        return checked(index, get(index), List.class);
    }

    public <K, V> Map<K, V> getMap(int index) {
        return checked(index, get(index), Map.class);
    }

    /** Spark's name for {@link #getMap}. */
    public <K, V> Map<K, V> getJavaMap(int index) {
        return getMap(index);
    }

    public Row getStruct(int index) {
        return checked(index, get(index), Row.class);
    }

    public List<@Nullable Object> toList() {
        return Collections.<@Nullable Object>unmodifiableList(Arrays.<@Nullable Object>asList(values()));
    }

    /** The values as text, with a separator between them. */
    public String mkString(String separator) {
        StringJoiner text = new StringJoiner(separator);
        for (Object value : values()) {
            text.add(value instanceof byte[] bytes ? Arrays.toString(bytes) : String.valueOf(value));
        }
        return text.toString();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Row row && Arrays.deepEquals(values(), row.values());
    }

    @Override
    public int hashCode() {
        return Arrays.deepHashCode(values());
    }

    @Override
    public String toString() {
        return "[" + mkString(",") + "]";
    }

    private @Nullable Object[] values() {
        if (!(cells instanceof PackedColumn[])) {
            return cells;
        }
        @Nullable Object[] values = new Object[cells.length];
        Arrays.setAll(values, this::get);
        return values;
    }

    private int indexOf(String name, BiPredicate<String, String> same) {
        int found = -1;
        for (int i = 0; i < schema.size(); i++) {
            if (same.test(name, schema.get(i).name())) {
                if (found >= 0) {
                    throw new PintailException(
                            ErrorCode.AMBIGUOUS_NAME,
                            "The row has more than one column '" + name + "'. Read it by position");
                }
                found = i;
            }
        }
        return found;
    }

    private <T> T checked(int index, @Nullable Object value, Class<? super T> type) {
        if (value != null && !type.isInstance(value)) {
            throw new PintailException(
                    ErrorCode.TYPE_MISMATCH,
                    "%s holds a value of class %s, not %s"
                            .formatted(describe(index), value.getClass().getSimpleName(), type.getSimpleName()));
        }
        return Codec.<T>cast(value);
    }

    private <T> T required(int index, @Nullable Object value, Class<T> type) {
        if (value == null) {
            throw new PintailException(ErrorCode.INVALID_VALUE, describe(index) + " is null. Ask isNullAt first");
        }
        return checked(index, value, type);
    }

    private String describe(int index) {
        return schema.isEmpty()
                ? "Column " + index
                : "Column '" + schema.get(index).name() + "'";
    }

    private Object writeReplace() {
        return new Serialisation.Tagged(this);
    }
}
