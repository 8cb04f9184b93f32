package dev.pintail.sdk.encoding;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How the instances of a class are tagged, worked out once. */
final class TaggedClass {
    private static final ClassValue<TaggedClass> CLASSES = new ClassValue<>() {
        @Override
        protected TaggedClass computeValue(Class<?> type) {
            return new TaggedClass(type);
        }
    };

    final Tag tag;
    /** What follows the tag, if that does not say which class it is. */
    private final @Nullable String name;

    final @Nullable ScalarFormat<?> scalar;
    final @Nullable Shape shape;
    /** Why equal instances might not have equal bytes, or null if they do. */
    final @Nullable String whyNotKey;

    private TaggedClass(Class<?> type) {
        scalar = ScalarFormat.ALL.stream()
                .filter(format -> format.type() == type)
                .findFirst()
                .orElse(null);
        tag = scalar != null ? Tag.SCALAR : tag(type);
        shape = tag == Tag.SHAPE ? Shape.of(type) : null;
        whyNotKey = whyNotKey(type, tag);
        // An enum constant with a body has a class of its own.
        Class<?> named = tag == Tag.ENUM && !type.isEnum() ? type.getSuperclass() : type;
        name = tag == Tag.ENUM || tag == Tag.SHAPE || tag == Tag.ARRAY ? named.getName() : null;
    }

    /** The bytes that each instance starts with. */
    byte[] header(Vocabulary vocabulary) {
        OrderedOutput output = new OrderedOutput();
        output.writeByte(tag.code() + (scalar != null ? ScalarFormat.ALL.indexOf(scalar) : 0));
        if (name != null && vocabulary.names().contains(name)) {
            output.writeByte(Vocabulary.MARK);
            output.writeByte(vocabulary.names().indexOf(name));
        } else if (name != null) {
            output.writeString(name);
        }
        return output.cut(0);
    }

    static TaggedClass of(Class<?> type) {
        return CLASSES.get(type);
    }

    private static Tag tag(Class<?> type) {
        if (type.isArray()) {
            return type == byte[].class ? Tag.BYTES : Tag.ARRAY;
        }
        if (Enum.class.isAssignableFrom(type)) {
            return Tag.ENUM;
        }
        if (type == Optional.class) {
            return Tag.OPTIONAL;
        }
        if (type == Row.class) {
            return Tag.ROW;
        }
        if (type.getPackageName().equals("java.util")) {
            return collectionTag(type);
        }
        return Shape.of(type) != null ? Tag.SHAPE : Tag.SERIALISED;
    }

    /** A collection may come back as another class only if no variable's type could tell. */
    private static Tag collectionTag(Class<?> type) {
        boolean hidden = !Modifier.isPublic(type.getModifiers())
                && Stream.of(SortedSet.class, SortedMap.class, EnumSet.class, Queue.class)
                        .noneMatch(special -> special.isAssignableFrom(type));
        if (type == HashSet.class || type == LinkedHashSet.class || (hidden && Set.class.isAssignableFrom(type))) {
            return Tag.SET;
        }
        if (type == ArrayList.class || (hidden && Collection.class.isAssignableFrom(type))) {
            return Tag.LIST;
        }
        if (type == HashMap.class || type == LinkedHashMap.class || (hidden && Map.class.isAssignableFrom(type))) {
            return Tag.MAP;
        }
        boolean entry = type == AbstractMap.SimpleEntry.class || (hidden && Map.Entry.class.isAssignableFrom(type));
        return entry ? Tag.ENTRY : Tag.SERIALISED;
    }

    private static @Nullable String whyNotKey(Class<?> type, Tag tag) {
        if (type.isArray()) {
            return "an array is equal only to itself. Use a List or a String";
        }
        if (type.isRecord()) {
            return hasGeneratedEquals(type)
                    ? null
                    : "it has its own equals, which other executors cannot group by. Use the values that it compares";
        }
        if (tag == Tag.LIST ? List.class.isAssignableFrom(type) : tag != Tag.SHAPE && tag != Tag.SERIALISED) {
            return null;
        }
        return Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type)
                ? "it would not come back as the same class. Copy it with List.copyOf, Set.copyOf or Map.copyOf"
                : "keys are compared by their contents, and its equals may not agree. Use a record, a string, a number, a"
                        + " java.time value, an enum, or a list of those";
    }

    /** The compiler's equals is final and links a call site of a known type. A class defined from memory shows only the first. */
    private static boolean hasGeneratedEquals(Class<?> record) {
        String name = record.getName().replace('.', '/');
        try (InputStream file = record.getResourceAsStream("/" + name + ".class")) {
            return Modifier.isFinal(record.getMethod("equals", Object.class).getModifiers())
                    && (file == null
                            || new String(file.readAllBytes(), StandardCharsets.UTF_8)
                                    .contains("(L" + name + ";Ljava/lang/Object;)Z"));
        } catch (IOException | NoSuchMethodException e) {
            throw new IllegalStateException("Cannot inspect " + record.getName(), e);
        }
    }
}
