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
    private final @Nullable Object[] values;

    Row(List<Field> schema, @Nullable Object[] values) {
        this.schema = schema;
        this.values = values;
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
        return values.length;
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
        return values[index] == null;
    }

    public @Nullable Object get(int index) {
        return values[index];
    }

    // As in Spark, the caller names the type, and knows whether the column has nulls.
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals", "NullAway"})
    public <T> T getAs(int index) {
        return (T) values[index];
    }

    @SuppressWarnings("TypeParameterUnusedInFormals") // As in Spark, the caller names the type.
    public <T> T getAs(String name) {
        return getAs(fieldIndex(name));
    }

    public boolean getBoolean(int index) {
        return required(index, Boolean.class);
    }

    public byte getByte(int index) {
        return required(index, Byte.class);
    }

    public short getShort(int index) {
        return values[index] instanceof Byte narrow ? narrow.shortValue() : required(index, Short.class);
    }

    public int getInt(int index) {
        return values[index] instanceof Short || values[index] instanceof Byte
                ? getShort(index)
                : required(index, Integer.class);
    }

    public long getLong(int index) {
        return values[index] instanceof Integer || values[index] instanceof Short || values[index] instanceof Byte
                ? getInt(index)
                : required(index, Long.class);
    }

    public float getFloat(int index) {
        return required(index, Float.class);
    }

    public double getDouble(int index) {
        return values[index] instanceof Float narrow ? narrow.doubleValue() : required(index, Double.class);
    }

    public String getString(int index) {
        return checked(index, String.class).getAs(index);
    }

    public BigDecimal getDecimal(int index) {
        return checked(index, BigDecimal.class).getAs(index);
    }

    public byte[] getBytes(int index) {
        return checked(index, byte[].class).getAs(index);
    }

    public LocalDate getLocalDate(int index) {
        return checked(index, LocalDate.class).getAs(index);
    }

    public Instant getInstant(int index) {
        return checked(index, Instant.class).getAs(index);
    }

    public LocalDateTime getLocalDateTime(int index) {
        return checked(index, LocalDateTime.class).getAs(index);
    }

    public <T> List<T> getList(int index) {
        return checked(index, List.class).getAs(index);
    }

    public <K, V> Map<K, V> getMap(int index) {
        return checked(index, Map.class).getAs(index);
    }

    /** Spark's name for {@link #getMap}. */
    public <K, V> Map<K, V> getJavaMap(int index) {
        return getMap(index);
    }

    public Row getStruct(int index) {
        return checked(index, Row.class).getAs(index);
    }

    public List<@Nullable Object> toList() {
        return Collections.<@Nullable Object>unmodifiableList(Arrays.<@Nullable Object>asList(values));
    }

    /** The values as text, with a separator between them. */
    public String mkString(String separator) {
        StringJoiner text = new StringJoiner(separator);
        for (Object value : values) {
            text.add(value instanceof byte[] bytes ? Arrays.toString(bytes) : String.valueOf(value));
        }
        return text.toString();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Row row && Arrays.deepEquals(values, row.values);
    }

    @Override
    public int hashCode() {
        return Arrays.deepHashCode(values);
    }

    @Override
    public String toString() {
        return "[" + mkString(",") + "]";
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

    private Row checked(int index, Class<?> type) {
        Object value = values[index];
        if (value != null && !type.isInstance(value)) {
            throw new PintailException(
                    ErrorCode.TYPE_MISMATCH,
                    "%s holds a value of class %s, not %s"
                            .formatted(describe(index), value.getClass().getSimpleName(), type.getSimpleName()));
        }
        return this;
    }

    private <T> T required(int index, Class<T> type) {
        if (isNullAt(index)) {
            throw new PintailException(ErrorCode.INVALID_VALUE, describe(index) + " is null. Ask isNullAt first");
        }
        return checked(index, type).getAs(index);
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
