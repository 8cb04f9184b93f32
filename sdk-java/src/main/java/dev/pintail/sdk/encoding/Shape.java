package dev.pintail.sdk.encoding;

import static java.lang.invoke.MethodType.methodType;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes a record or a bean apart and puts it together, without boxing. Each direction is one method handle over all the
 * properties, made once for the class, which the JVM compiles as it would hand-written code.
 */
final class Shape {
    private static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();
    private static final ClassValue<Optional<Shape>> SHAPES = new ClassValue<>() {
        @Override
        protected Optional<Shape> computeValue(Class<?> type) {
            try {
                return find(type);
            } catch (ReflectiveOperationException e) {
                throw new PintailException(
                        ErrorCode.NOT_SERIALISABLE,
                        type.getName() + " cannot be reached. Make it public, or open its package in module-info.java",
                        e);
            }
        }
    };

    private final Class<?> type;
    private final List<Property> properties;
    private final MethodHandle assemble;
    private final MethodHandle disassemble;

    /** Gives each property's value, in order. A boolean is an integer, and a character is an object. */
    interface Source {
        long integer(int property);

        double real(int property);

        @Nullable
        Object object(int property);
    }

    /** Takes each property's value, in order. */
    interface Sink {
        void integer(int property, long value);

        void real(int property, double value);

        void object(int property, @Nullable Object value);
    }

    private Shape(Class<?> type, List<Property> properties, MethodHandle assemble) throws ReflectiveOperationException {
        this.type = type;
        this.properties = properties;
        this.assemble = assemble.asType(methodType(Object.class, Source.class));
        MethodHandle steps = MethodHandles.empty(methodType(void.class, Sink.class, Object.class));
        for (int i = properties.size() - 1; i >= 0; i--) {
            steps = MethodHandles.foldArguments(steps, giver(properties.get(i), i));
        }
        disassemble = steps;
    }

    /** The shape of a record or a bean, or null for any other class. */
    static @Nullable Shape of(Class<?> type) {
        return SHAPES.get(type).orElse(null);
    }

    Class<?> type() {
        return type;
    }

    List<Property> properties() {
        return properties;
    }

    Object assemble(Source source) {
        try {
            return (Object) assemble.invokeExact(source);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw failed(e);
        }
    }

    void disassemble(Object value, Sink sink) {
        try {
            disassemble.invokeExact(sink, value);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw failed(e);
        }
    }

    private PintailException failed(Throwable cause) {
        return new PintailException(ErrorCode.USER_CODE_FAILED, type.getName() + " threw " + cause, cause);
    }

    private static Optional<Shape> find(Class<?> type) throws ReflectiveOperationException {
        if (type.isRecord()) {
            return Optional.of(record(type, Property.ofRecord(type)));
        }
        boolean instantiable = !Modifier.isAbstract(type.getModifiers())
                && Stream.of(type.getDeclaredConstructors())
                        .anyMatch(constructor -> constructor.getParameterCount() == 0);
        List<Property> properties = instantiable ? Property.ofBean(type) : List.of();
        return properties.isEmpty() ? Optional.empty() : Optional.of(bean(type, properties));
    }

    private static Shape record(Class<?> type, List<Property> properties) throws ReflectiveOperationException {
        Constructor<?> canonical = type.getDeclaredConstructor(
                properties.stream().map(Property::raw).toArray(Class<?>[]::new));
        MethodHandle[] takers = new MethodHandle[properties.size()];
        for (int i = 0; i < takers.length; i++) {
            takers[i] = taker(properties.get(i), i);
        }
        MethodHandle fromSources =
                MethodHandles.filterArguments(LOOKUP.unreflectConstructor(opened(canonical)), 0, takers);
        return new Shape(
                type,
                properties,
                MethodHandles.permuteArguments(fromSources, methodType(type, Source.class), new int[takers.length]));
    }

    private static Shape bean(Class<?> type, List<Property> properties) throws ReflectiveOperationException {
        MethodHandle steps = MethodHandles.dropArguments(MethodHandles.identity(type), 1, Source.class);
        for (int i = properties.size() - 1; i >= 0; i--) {
            Method setter = Objects.requireNonNull(properties.get(i).setter());
            MethodHandle set =
                    MethodHandles.filterArguments(LOOKUP.unreflect(opened(setter)), 1, taker(properties.get(i), i));
            steps = MethodHandles.foldArguments(steps, set.asType(methodType(void.class, type, Source.class)));
        }
        MethodHandle create = LOOKUP.unreflectConstructor(opened(type.getDeclaredConstructor()));
        return new Shape(type, properties, MethodHandles.foldArguments(steps, create));
    }

    /** From a source to one property's value. */
    private static MethodHandle taker(Property property, int index) throws ReflectiveOperationException {
        Carrier carrier = Carrier.of(property.raw());
        MethodHandle take = LOOKUP.findVirtual(Source.class, carrier.method(), methodType(carrier.type(), int.class));
        return MethodHandles.explicitCastArguments(
                MethodHandles.insertArguments(take, 1, index), methodType(property.raw(), Source.class));
    }

    /** Gives a sink one property of an object. */
    private static MethodHandle giver(Property property, int index) throws ReflectiveOperationException {
        Carrier carrier = Carrier.of(property.raw());
        MethodHandle give =
                LOOKUP.findVirtual(Sink.class, carrier.method(), methodType(void.class, int.class, carrier.type()));
        MethodHandle get = MethodHandles.explicitCastArguments(
                LOOKUP.unreflect(opened(property.getter())), methodType(carrier.type(), Object.class));
        return MethodHandles.filterArguments(MethodHandles.insertArguments(give, 1, index), 1, get);
    }

    private static <T extends AccessibleObject> T opened(T member) throws IllegalAccessException {
        if (!member.trySetAccessible()) {
            throw new IllegalAccessException(member.toString());
        }
        return member;
    }

    /** The method of a source or a sink that carries a class's values. */
    private record Carrier(String method, Class<?> type) {
        static Carrier of(Class<?> raw) {
            if (!raw.isPrimitive() || raw == char.class) {
                return new Carrier("object", Object.class);
            }
            return raw == double.class || raw == float.class
                    ? new Carrier("real", double.class)
                    : new Carrier("integer", long.class);
        }
    }
}
