package dev.pintail.sdk.encoding;

import dev.pintail.protocol.dag.Expression;
import dev.pintail.protocol.type.Field;
import java.io.Serializable;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The ways to map Java values to columns. */
public final class Encoders {
    /** The name of the column of an encoder that has just one. */
    public static final String VALUE = "value";

    private Encoders() {}

    /** As {@link #of(Type)}. */
    public static <T> Encoder<T> of(Class<T> type) {
        return of((Type) type);
    }

    /**
     * Maps a type to columns that SQL can use. A record's components, or a bean's properties in alphabetical order, are the
     * columns; any other value is one column, {@value #VALUE}.
     *
     * <ul>
     *   <li>Lists, sets and arrays are arrays, maps are maps, and nested records and beans are structs. An empty {@code
     *       Optional} is null.
     *   <li>{@code BigDecimal} is {@code decimal(38,18)} and {@code BigInteger} is {@code decimal(38,0)}. A value that would
     *       lose digits is refused.
     *   <li>{@code Instant}, {@code LocalDateTime} and {@code Duration} are cut to microseconds. Enums, characters, UUIDs,
     *       and times that SQL has no type for, such as {@code ZonedDateTime}, are strings.
     *   <li>An unknown or abstract type, a type where it occurs inside itself, and any other serialisable class are binary,
     *       as {@link #tagged} writes them.
     *   <li>Reading a null into a primitive fails and names the component.
     * </ul>
     *
     * @throws PintailException if the type, or a part of it, can be none of these
     */
    public static <T extends @Nullable Object> Encoder<T> of(Type type) {
        return new TypeEncoder<>(JavaType.of(type, Map.of()));
    }

    /** Maps rows to these columns, by position. */
    public static Encoder<Row> rows(List<Field> schema) {
        return new RowEncoder(schema);
    }

    /**
     * Maps any value to one binary column that says what it holds, so that an equal value comes back. A null value is not a
     * null in the column, but a null in the column reads as null. Records and beans need not be serialisable. The JDK's
     * hashed and unmodifiable collections come back as an {@code ArrayList}, a {@code LinkedHashSet} or a {@code
     * LinkedHashMap}.
     */
    public static <T extends @Nullable Object> Encoder<T> tagged() {
        return new TaggedEncoder<>(Purpose.VALUE, Vocabulary.NONE);
    }

    /**
     * As {@link #tagged}, but more compact for the classes that show in the signatures of these functions, or of those
     * that they are made of. Only an equal encoder can read what it writes.
     */
    public static <T extends @Nullable Object> Encoder<T> taggedResultsOf(List<? extends Serializable> functions) {
        return new TaggedEncoder<>(Purpose.VALUE, Vocabulary.of(functions));
    }

    /**
     * As {@link #tagged}, but two values have the same bytes exactly when they are equal. As unsigned bytes, the strings,
     * numbers, times and enums of one class sort as {@code compareTo} sorts them, lists and records sort by their parts, and
     * null is first. A {@link Row} comes back without its schema, which has no part in its equality. Writing refuses a class
     * whose equality is not known: an array, a bean, or a record with its own {@code equals}.
     */
    public static <T extends @Nullable Object> Encoder<T> taggedKey() {
        return new TaggedEncoder<>(Purpose.KEY, Vocabulary.NONE);
    }

    /**
     * A value as a constant. A {@code BigDecimal} has just the digits that it needs.
     *
     * @throws PintailException if the value is nested, or has no SQL type
     */
    public static Expression.Literal literal(@Nullable Object value) {
        return Literals.of(value);
    }
}
