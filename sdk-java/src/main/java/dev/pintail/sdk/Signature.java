package dev.pintail.sdk;

import dev.pintail.protocol.error.ErrorCode;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodType;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The types that a function was written with. A lambda has only their classes; a class has their type arguments too. */
record Signature(List<Type> parameters, Type result) {
    /** Of a lambda or a method reference, or else of the object's method that has this name. */
    static Signature of(Serializable function, String method) {
        return function.getClass().isSynthetic() ? ofLambda(function) : ofMethod(function.getClass(), method);
    }

    private static Signature ofMethod(Class<?> type, String name) {
        List<Method> methods = Stream.of(type.getMethods())
                .filter(method -> method.getName().equals(name) && !method.isBridge())
                .toList();
        if (methods.size() != 1) {
            throw Origins.mistake(
                    ErrorCode.TYPE_MISMATCH,
                    type.getName() + " has several methods named " + name + ", so its types are unclear");
        }
        return new Signature(
                List.of(methods.get(0).getGenericParameterTypes()),
                methods.get(0).getGenericReturnType());
    }

    private static Signature ofLambda(Serializable lambda) {
        List<SerializedLambda> forms = new ArrayList<>();
        // Serialising is the one way to a lambda's form that needs no access to the user's module.
        try (ObjectOutputStream stream = new ObjectOutputStream(OutputStream.nullOutputStream()) {
            {
                enableReplaceObject(true);
            }

            @Override
            protected @Nullable Object replaceObject(Object form) {
                forms.add((SerializedLambda) form);
                return null;
            }
        }) {
            stream.writeObject(lambda);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        MethodType type = MethodType.fromMethodDescriptorString(
                forms.get(0).getInstantiatedMethodType(), lambda.getClass().getClassLoader());
        return new Signature(List.copyOf(type.parameterList()), type.returnType());
    }
}
