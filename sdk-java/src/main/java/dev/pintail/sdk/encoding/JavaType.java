package dev.pintail.sdk.encoding;

import java.io.Serializable;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A generic type with its variables filled in. Unlike the JDK's, it is serialisable.
 *
 * @param arguments for an array, its element type
 */
record JavaType(Class<?> raw, List<JavaType> arguments) implements Serializable {
    private static final JavaType UNKNOWN = new JavaType(Object.class, List.of());

    static JavaType of(Type type, Map<Type, JavaType> variables) {
        if (type instanceof Class<?> raw) {
            return new JavaType(raw, raw.isArray() ? List.of(of(raw.getComponentType(), variables)) : List.of());
        }
        if (type instanceof ParameterizedType generic) {
            return new JavaType(
                    (Class<?>) generic.getRawType(),
                    Stream.of(generic.getActualTypeArguments())
                            .map(argument -> of(argument, variables))
                            .toList());
        }
        if (type instanceof GenericArrayType array) {
            JavaType element = of(array.getGenericComponentType(), variables);
            return element.equals(UNKNOWN) ? UNKNOWN : new JavaType(element.raw.arrayType(), List.of(element));
        }
        if (type instanceof WildcardType wildcard) {
            return of(wildcard.getUpperBounds()[0], variables);
        }
        return variables.getOrDefault(type, UNKNOWN);
    }

    /** A type argument, which is {@code Object} if the type is raw. */
    JavaType argument(int index) {
        return index < arguments.size() ? arguments.get(index) : UNKNOWN;
    }

    /** What the type variables of this class and its superclasses stand for. */
    Map<Type, JavaType> variables() {
        Map<Type, JavaType> variables = new HashMap<>();
        TypeVariable<?>[] parameters = raw.getTypeParameters();
        for (int i = 0; i < parameters.length; i++) {
            variables.put(parameters[i], argument(i));
        }
        Type parent = raw.getGenericSuperclass();
        if (parent != null) {
            variables.putAll(of(parent, variables).variables());
        }
        return variables;
    }
}
