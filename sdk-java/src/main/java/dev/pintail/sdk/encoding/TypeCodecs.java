package dev.pintail.sdk.encoding;

import dev.pintail.protocol.type.Primitive;
import java.io.Serializable;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Chooses the codec of a Java type. A codec that it makes may hold buffers, and so belongs to one thread. */
final class TypeCodecs {
    /** Ends a type that grows as it recurs, such as {@code record Nest<T>(Nest<List<T>> inner)}. */
    private static final int MAX_DEPTH = 16;

    private final Deque<JavaType> enclosing = new ArrayDeque<>();

    /** The codec of a record or a bean, or null for any other type. */
    @Nullable
    StructCodec struct(JavaType type) {
        Shape shape = Shape.of(type.raw());
        if (shape == null
                || shape.properties().isEmpty()
                || enclosing.contains(type)
                || enclosing.size() == MAX_DEPTH) {
            return null;
        }
        Map<Type, JavaType> variables = type.variables();
        enclosing.push(type);
        List<Codec> codecs = shape.properties().stream()
                .map(property -> codec(JavaType.of(property.type(), variables)))
                .toList();
        enclosing.pop();
        return new ShapeCodec(shape, codecs);
    }

    Codec codec(JavaType type) {
        Class<?> raw = type.raw();
        Codec scalar = ScalarCodecs.of(raw);
        if (scalar != null) {
            return scalar;
        }
        if (raw.isArray()) {
            return NestedCodecs.array(codec(type.argument(0)), raw.getComponentType());
        }
        if (raw == Optional.class) {
            return NestedCodecs.optional(codec(type.argument(0)));
        }
        if (Iterable.class.isAssignableFrom(raw) && raw.isAssignableFrom(ArrayList.class)) {
            return NestedCodecs.collection(codec(type.argument(0)), ArrayList::new);
        }
        if (Set.class.isAssignableFrom(raw) && raw.isAssignableFrom(LinkedHashSet.class)) {
            return NestedCodecs.collection(codec(type.argument(0)), LinkedHashSet::new);
        }
        if (Map.class.isAssignableFrom(raw) && raw.isAssignableFrom(LinkedHashMap.class)) {
            return NestedCodecs.map(codec(type.argument(0)), codec(type.argument(1)));
        }
        StructCodec struct = struct(type);
        return struct != null ? struct.nested() : binary(raw);
    }

    private static Codec binary(Class<?> raw) {
        boolean unknown = raw == Object.class || Modifier.isAbstract(raw.getModifiers());
        if (!unknown && !Serializable.class.isAssignableFrom(raw) && Shape.of(raw) == null) {
            throw Serialisation.refusal(raw.getName());
        }
        return new Codec(
                Primitive.BINARY,
                new TagReader(Vocabulary.NONE)::read,
                new TagWriter(Purpose.VALUE, Vocabulary.NONE)::write);
    }
}
