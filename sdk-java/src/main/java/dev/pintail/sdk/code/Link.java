package dev.pintail.sdk.code;

import java.io.Serializable;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** A reference that serialisation follows from one object to another, named as the user would name it. */
record Link(Object holder, String name, Object target) {
    static final String ENCLOSING_THIS = "the enclosing 'this'";
    private static final String CAPTURED_PREFIX = "val$";

    /** The references out of an object, as far as they can be seen. */
    static List<Link> from(Object holder) {
        List<Link> links = new ArrayList<>();
        BiConsumer<String, @Nullable Object> found = (name, target) -> {
            if (target != null) {
                links.add(new Link(holder, name, target));
            }
        };
        try {
            if (holder.getClass().isHidden()) {
                captures(holder, found);
            } else {
                fields(holder, found);
                contents(holder, found);
            }
        } catch (ReflectiveOperationException e) {
            return List.of();
        }
        return links;
    }

    private static void contents(Object holder, BiConsumer<String, @Nullable Object> found) {
        if (holder instanceof Object[] array) {
            contents(Arrays.asList(array), found);
        } else if (holder instanceof Collection<?> collection) {
            collection.forEach(element -> found.accept("an element", element));
        } else if (holder instanceof Map<?, ?> map) {
            map.keySet().forEach(key -> found.accept("a key", key));
            map.values().forEach(value -> found.accept("a value", value));
        }
    }

    private static void fields(Object holder, BiConsumer<String, @Nullable Object> found)
            throws IllegalAccessException {
        for (Class<?> type = holder.getClass();
                type != null && Serializable.class.isAssignableFrom(type);
                type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0 && field.trySetAccessible()) {
                    found.accept(nameOf(field), field.get(holder));
                }
            }
        }
    }

    private static String nameOf(Field field) {
        String name = field.getName();
        if (name.startsWith("this$")) {
            return ENCLOSING_THIS;
        }
        return name.startsWith(CAPTURED_PREFIX)
                ? variable(name.substring(CAPTURED_PREFIX.length()))
                : "the field '" + name + "'";
    }

    private static void captures(Object holder, BiConsumer<String, @Nullable Object> found)
            throws ReflectiveOperationException {
        Method replace = holder.getClass().getDeclaredMethod("writeReplace");
        if (replace.trySetAccessible() && replace.invoke(holder) instanceof SerializedLambda lambda) {
            for (int index = 0; index < lambda.getCapturedArgCount(); index++) {
                found.accept(nameOf(holder.getClass().getNestHost(), lambda, index), lambda.getCapturedArg(index));
            }
        }
    }

    private static String nameOf(Class<?> host, SerializedLambda lambda, int capture) {
        int receivers = lambda.getImplMethodKind() == MethodHandleInfo.REF_invokeStatic ? 0 : 1;
        if (capture < receivers) {
            return lambda.getImplMethodName().startsWith("lambda$")
                    ? ENCLOSING_THIS
                    : "the receiver of ::" + lambda.getImplMethodName();
        }
        // Captured values are the first parameters of the lambda's method, whose names are there if javac had -g.
        int slot = receivers
                + Arrays.stream(Type.getArgumentTypes(lambda.getImplMethodSignature()))
                        .limit(capture - receivers)
                        .mapToInt(Type::getSize)
                        .sum();
        return ClassFile.find(host, lambda.getImplClass())
                .flatMap(file -> file.method(lambda.getImplMethodName(), lambda.getImplMethodSignature()))
                .stream()
                .flatMap(method -> Stream.ofNullable(method.localVariables).flatMap(List::stream))
                .filter(local -> local.index == slot)
                .map(local -> variable(local.name))
                .findFirst()
                .orElse("a captured variable");
    }

    private static String variable(String name) {
        return "the captured variable '" + name + "'";
    }
}
