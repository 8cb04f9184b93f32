package dev.pintail.connectors.format;

import dev.pintail.protocol.type.ArrayType;
import dev.pintail.protocol.type.CodedType;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.DecimalType;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.IntervalFields;
import dev.pintail.protocol.type.MapType;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.protocol.type.StructType;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Questions about columns and the types nested in them. */
public final class Schemas {
    /** How deep a file's types may be nested. */
    public static final int MAX_DEPTH = 64;

    private Schemas() {}

    /** A type and all the types within it. */
    public static Stream<DataType> within(DataType type) {
        Stream<DataType> children = switch (type) {
            case ArrayType array -> Stream.of(array.element());
            case MapType map -> Stream.of(map.key(), map.value());
            case StructType struct -> struct.fields().stream().map(Field::type);
            case Primitive _, DecimalType _, CodedType _ -> Stream.empty();
        };
        return Stream.concat(Stream.of(type), children.flatMap(Schemas::within));
    }

    /** Whether a type holds values that files can store. An interval would come back as a plain number. */
    public static boolean isStorable(DataType type) {
        return within(type)
                .noneMatch(part ->
                        part == Primitive.VOID || IntervalFields.of(part).isPresent());
    }

    /** Whether a type's values can be written as plain text and read back. */
    public static boolean isFlatText(DataType type) {
        return isStorable(type) && !isNested(type) && type != Primitive.BINARY;
    }

    /** Where the first column of this name is, whatever its case. */
    public static Optional<Integer> position(List<Field> schema, String name) {
        return IntStream.range(0, schema.size())
                .boxed()
                .filter(column -> schema.get(column).name().equalsIgnoreCase(name))
                .findFirst();
    }

    public static boolean isNested(DataType type) {
        return !(type instanceof Primitive || type instanceof DecimalType);
    }

    /** Describes the first name, at any depth, that is empty or that repeats another in all but case. */
    public static Optional<String> badName(List<Field> schema) {
        for (DataType type : within(new StructType(schema)).toList()) {
            Set<String> seen = new HashSet<>();
            for (Field field : type instanceof StructType struct ? struct.fields() : List.<Field>of()) {
                if (field.name().isEmpty()) {
                    return Optional.of("a column with no name");
                }
                if (!seen.add(field.name().toLowerCase(Locale.ROOT))) {
                    return Optional.of("more than one column named '" + field.name() + "'");
                }
            }
        }
        return Optional.empty();
    }

    /** A guess at the bytes that a value takes as Arrow; exact for a type of fixed width. */
    public static double width(DataType type) {
        return switch (type) {
            case DecimalType _ -> 16;
            case Primitive.BOOLEAN -> 0.125;
            case Primitive.TINYINT -> 1;
            case Primitive.SMALLINT -> 2;
            case Primitive.INT, Primitive.FLOAT, Primitive.DATE -> 4;
            case Primitive.STRING, Primitive.BINARY -> 24;
            case Primitive _, CodedType _ -> 8;
            case ArrayType _, MapType _, StructType _ -> 64;
        };
    }
}
