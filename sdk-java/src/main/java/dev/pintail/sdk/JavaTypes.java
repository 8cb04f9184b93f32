package dev.pintail.sdk;

import dev.pintail.sdk.encoding.Row;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the types that generics hide, for mapping values to columns. */
final class JavaTypes {
    private JavaTypes() {}

    /** A generic class with its type arguments. */
    static Type generic(Class<?> raw, Type... arguments) {
        return new Generic(raw, List.of(arguments));
    }

    /** Whether the type says all that its columns depend on. */
    static boolean isComplete(Type type) {
        if (type instanceof Class<?> raw) {
            return raw != Object.class && raw != Row.class && raw.getTypeParameters().length == 0;
        }
        return type instanceof ParameterizedType;
    }

    /** The type that these values have in common. Any part of it that they do not show is {@code Object}. */
    static Type commonTo(Stream<?> samples) {
        List<?> values = samples.filter(Objects::nonNull).toList();
        if (values.isEmpty()) {
            return Object.class;
        }
        if (all(values, Pair.class)) {
            return generic(
                    Pair.class,
                    commonTo(values.stream().map(pair -> ((Pair<?, ?>) pair).key())),
                    commonTo(values.stream().map(pair -> ((Pair<?, ?>) pair).value())));
        }
        if (all(values, Optional.class)) {
            return generic(
                    Optional.class, commonTo(values.stream().flatMap(optional -> ((Optional<?>) optional).stream())));
        }
        if (all(values, Collection.class)) {
            return generic(List.class, commonTo(values.stream().flatMap(list -> ((Collection<?>) list).stream())));
        }
        if (all(values, Map.class)) {
            return generic(
                    Map.class,
                    commonTo(values.stream().flatMap(map -> ((Map<?, ?>) map).keySet().stream())),
                    commonTo(values.stream().flatMap(map -> ((Map<?, ?>) map).values().stream())));
        }
        Class<?> first = values.get(0) instanceof Enum<?> constant
                ? constant.getDeclaringClass()
                : values.get(0).getClass();
        return all(values, first) ? first : Object.class;
    }

    private static boolean all(List<?> values, Class<?> type) {
        return values.stream().allMatch(type::isInstance);
    }

    private record Generic(Class<?> raw, List<Type> arguments) implements ParameterizedType {
        @Override
        public Type[] getActualTypeArguments() {
            return arguments.toArray(Type[]::new);
        }

        @Override
        public Type getRawType() {
            return raw;
        }

        @Override
        public @Nullable Type getOwnerType() {
            return raw.getDeclaringClass();
        }
    }
}
