package dev.pintail.sdk.encoding;

import static java.lang.invoke.MethodType.methodType;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes a record or a bean apart and puts it together, without boxing. Each direction is one method handle over all the
 * properties, made once for the class, which the JVM compiles as it would hand-written code. The JVM keeps no
 * profile of the calls in a handle, so each names the final class of its source or sink, and not the interface.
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
    private final MethodHandle constructor;
    private final List<MethodHandle> getters;
    private final List<MethodHandle> setters;
    private final Map<Class<?>, MethodHandle> assemblers = new ConcurrentHashMap<>();
    private final Map<Class<?>, MethodHandle> disassemblers = new ConcurrentHashMap<>();

    /** Gives each property's value, in order. A boolean is an integer, and a character is an object. */
    interface Source {
        long integer(int property);

        double real(int property);

        @Nullable
        String text(int property);

        @Nullable
        Object object(int property);
    }

    /** Takes each property's value, in order. */
    interface Sink {
        void integer(int property, long value);

        void real(int property, double value);

        void text(int property, @Nullable String value);

        void object(int property, @Nullable Object value);
    }

    /** Makes instances from one class of source. */
    final class Assembler<S extends Source> {
        private final MethodHandle handle;

        private Assembler(MethodHandle handle) {
            this.handle = handle;
        }

        Object assemble(S source) {
            try {
                return (Object) handle.invokeExact((Source) source);
            } catch (RuntimeException | Error e) {
                throw e;
            } catch (Throwable e) {
                throw failed(e);
            }
        }
    }

    /** Gives instances to one class of sink. */
    final class Disassembler<S extends Sink> {
        private final MethodHandle handle;

        private Disassembler(MethodHandle handle) {
            this.handle = handle;
        }

        void disassemble(Object value, S sink) {
            try {
                handle.invokeExact((Sink) sink, value);
            } catch (RuntimeException | Error e) {
                throw e;
            } catch (Throwable e) {
                throw failed(e);
            }
        }
    }

    private Shape(Class<?> type, List<Property> properties) throws ReflectiveOperationException {
        this.type = type;
        this.properties = properties;
        List<MethodHandle> reading = new ArrayList<>();
        List<MethodHandle> writing = new ArrayList<>();
        for (Property property : properties) {
            reading.add(LOOKUP.unreflect(opened(property.getter())));
            Method setter = property.setter();
            if (setter != null) {
                writing.add(LOOKUP.unreflect(opened(setter)));
            }
        }
        getters = List.copyOf(reading);
        setters = List.copyOf(writing);
        Class<?>[] parameters =
                type.isRecord() ? properties.stream().map(Property::raw).toArray(Class<?>[]::new) : new Class<?>[0];
        constructor = LOOKUP.unreflectConstructor(opened(type.getDeclaredConstructor(parameters)));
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

    <S extends Source> Assembler<S> assembler(Class<S> source) {
        return new Assembler<>(assemblers.computeIfAbsent(source, type.isRecord() ? this::recordFrom : this::beanFrom));
    }

    <S extends Sink> Disassembler<S> disassembler(Class<S> sink) {
        return new Disassembler<>(disassemblers.computeIfAbsent(sink, this::into));
    }

    private PintailException failed(Throwable cause) {
        return new PintailException(ErrorCode.USER_CODE_FAILED, type.getName() + " threw " + cause, cause);
    }

    private static Optional<Shape> find(Class<?> type) throws ReflectiveOperationException {
        if (type.isRecord()) {
            return Optional.of(new Shape(type, Property.ofRecord(type)));
        }
        boolean instantiable = !Modifier.isAbstract(type.getModifiers())
                && Stream.of(type.getDeclaredConstructors())
                        .anyMatch(constructor -> constructor.getParameterCount() == 0);
        List<Property> properties = instantiable ? Property.ofBean(type) : List.of();
        return properties.isEmpty() ? Optional.empty() : Optional.of(new Shape(type, properties));
    }

    private MethodHandle recordFrom(Class<?> source) {
        MethodHandle[] takers = new MethodHandle[properties.size()];
        Arrays.setAll(takers, index -> taker(source, index));
        MethodHandle fromSources = MethodHandles.filterArguments(constructor, 0, takers);
        return MethodHandles.permuteArguments(fromSources, methodType(type, source), new int[takers.length])
                .asType(methodType(Object.class, Source.class));
    }

    private MethodHandle beanFrom(Class<?> source) {
        MethodHandle steps = MethodHandles.dropArguments(MethodHandles.identity(type), 1, source);
        for (int i = properties.size() - 1; i >= 0; i--) {
            MethodHandle set = MethodHandles.filterArguments(setters.get(i), 1, taker(source, i));
            steps = MethodHandles.foldArguments(steps, set.asType(methodType(void.class, type, source)));
        }
        return MethodHandles.foldArguments(steps, constructor).asType(methodType(Object.class, Source.class));
    }

    private MethodHandle into(Class<?> sink) {
        MethodHandle steps = MethodHandles.empty(methodType(void.class, sink, Object.class));
        for (int i = properties.size() - 1; i >= 0; i--) {
            steps = MethodHandles.foldArguments(steps, giver(sink, i));
        }
        return steps.asType(methodType(void.class, Sink.class, Object.class));
    }

    /** From a source to one property's value. */
    private MethodHandle taker(Class<?> source, int index) {
        Class<?> raw = properties.get(index).raw();
        Carrier carrier = Carrier.of(raw);
        MethodHandle take = carrier.in(source, methodType(carrier.type(), int.class));
        return MethodHandles.explicitCastArguments(
                MethodHandles.insertArguments(take, 1, index), methodType(raw, source));
    }

    /** Gives a sink one property of an object. */
    private MethodHandle giver(Class<?> sink, int index) {
        Carrier carrier = Carrier.of(properties.get(index).raw());
        MethodHandle give = carrier.in(sink, methodType(void.class, int.class, carrier.type()));
        MethodHandle get =
                MethodHandles.explicitCastArguments(getters.get(index), methodType(carrier.type(), Object.class));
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
        MethodHandle in(Class<?> owner, MethodType signature) {
            try {
                return LOOKUP.findVirtual(owner, method, signature);
            } catch (ReflectiveOperationException e) {
                throw new LinkageError(owner + " has no method " + method, e);
            }
        }

        static Carrier of(Class<?> raw) {
            if (raw == String.class) {
                return new Carrier("text", String.class);
            }
            if (!raw.isPrimitive() || raw == char.class) {
                return new Carrier("object", Object.class);
            }
            return raw == double.class || raw == float.class
                    ? new Carrier("real", double.class)
                    : new Carrier("integer", long.class);
        }
    }
}
