package dev.pintail.executor.code;

import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;

/**
 * Sees the JDK, the SDK and the user's jars, and none of the executor's libraries. The SDK is always the executor's own,
 * even if a fat jar has a copy, since its objects pass between the two.
 */
final class UserClassLoader extends URLClassLoader {
    private static final List<String> SHARED_PACKAGES = List.of("dev.pintail.sdk.", "dev.pintail.protocol.");
    private static final ClassLoader SDK = new ClassLoader("sdk", ClassLoader.getPlatformClassLoader()) {
        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (SHARED_PACKAGES.stream().noneMatch(name::startsWith)) {
                throw new ClassNotFoundException(name);
            }
            return UserClassLoader.class.getClassLoader().loadClass(name);
        }
    };

    static {
        registerAsParallelCapable();
    }

    UserClassLoader(List<Path> jars) {
        super(jars.stream().map(UserClassLoader::url).toArray(URL[]::new), SDK);
    }

    /** Reads a serialised object whose classes are these. */
    Object deserialise(InputStream bytes) throws IOException, ClassNotFoundException {
        return new ObjectInputStream(bytes) {
            @Override
            protected Class<?> resolveClass(ObjectStreamClass description) throws ClassNotFoundException {
                Class<?> primitive = Class.forPrimitiveName(description.getName());
                return primitive == null ? named(description.getName()) : primitive;
            }

            @Override
            protected Class<?> resolveProxyClass(String[] names) throws ClassNotFoundException {
                Class<?>[] interfaces = new Class<?>[names.length];
                for (int i = 0; i < names.length; i++) {
                    interfaces[i] = named(names[i]);
                }
                return java.lang.reflect.Proxy.newProxyInstance(UserClassLoader.this, interfaces, (_, _, _) -> null)
                        .getClass();
            }
        }.readObject();
    }

    private Class<?> named(String name) throws ClassNotFoundException {
        return Class.forName(name, false, this);
    }

    private static URL url(Path jar) {
        try {
            return jar.toUri().toURL();
        } catch (MalformedURLException e) {
            throw new UncheckedIOException(e);
        }
    }
}
