package dev.pintail.sdk.code;

import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import java.lang.reflect.Field;

/** Gives a JShell variable its value on an executor. Only the classes that were shipped from a shell call it. */
public final class SnippetValues {
    private SnippetValues() {}

    /** Sets the snippet's variable to the value that was shipped beside its class. */
    public static void restore(Class<?> snippet, String name) throws IOException, ReflectiveOperationException {
        Field variable = snippet.getDeclaredField(name);
        variable.setAccessible(true);
        variable.set(null, read(snippet.getResourceAsStream("/" + fileOf(snippet)), snippet.getClassLoader()));
    }

    static Object read(InputStream bytes, ClassLoader loader) throws IOException, ClassNotFoundException {
        try (ObjectInputStream value = new ObjectInputStream(bytes) {
            @Override
            protected Class<?> resolveClass(ObjectStreamClass type) throws IOException, ClassNotFoundException {
                // Primitive types have names but no loader.
                return type.getName().contains(".")
                        ? Class.forName(type.getName(), false, loader)
                        : super.resolveClass(type);
            }
        }) {
            return value.readObject();
        }
    }

    static String fileOf(Class<?> snippet) {
        return snippet.getName().replace('.', '/') + ".value";
    }
}
