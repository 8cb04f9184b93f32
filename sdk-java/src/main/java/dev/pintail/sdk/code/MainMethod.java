package dev.pintail.sdk.code;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Calls a program's {@code main} as Java 25 would: it may be an instance method, lack parameters, and not be public. */
final class MainMethod {
    private MainMethod() {}

    /** Takes the name of the main class and then the program's arguments. Throws whatever the program throws. */
    static void call(String[] command) throws Throwable {
        try {
            Class<?> type = load(command[0]);
            Method main = find(type, String[].class)
                    .or(() -> find(type))
                    .orElseThrow(() -> refusal("The class " + command[0] + " has no main method"));
            main.setAccessible(true);
            Object receiver = Modifier.isStatic(main.getModifiers()) ? null : instantiate(type);
            if (main.getParameterCount() == 0) {
                main.invoke(receiver);
            } else {
                main.invoke(receiver, (Object) Arrays.copyOfRange(command, 1, command.length));
            }
        } catch (InvocationTargetException e) {
            throw Objects.requireNonNullElse(e.getCause(), e);
        } catch (UnsupportedClassVersionError e) {
            int release = Runtime.version().feature();
            throw new PintailException(
                    ErrorCode.UNSUPPORTED,
                    "The program was compiled for another Java than the %s that runs it. Compile it with --release %s. %s"
                            .formatted(release, release, e.getMessage()),
                    e);
        }
    }

    private static Class<?> load(String name) {
        try {
            return Class.forName(name, false, ClassLoader.getSystemClassLoader());
        } catch (ClassNotFoundException e) {
            throw refusal("The program has no class " + name);
        }
    }

    private static Optional<Method> find(Class<?> type, Class<?>... parameters) {
        Stream<Method> declared = Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
                .flatMap(owner -> Arrays.stream(owner.getDeclaredMethods()));
        return Stream.concat(declared, Arrays.stream(type.getMethods()))
                .filter(method -> method.getName().equals("main")
                        && Arrays.equals(method.getParameterTypes(), parameters)
                        && method.getReturnType() == void.class
                        && !Modifier.isPrivate(method.getModifiers()))
                .findFirst();
    }

    private static Object instantiate(Class<?> type) throws IllegalAccessException, InvocationTargetException {
        try {
            Constructor<?> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            return constructor.newInstance();
        } catch (NoSuchMethodException | InstantiationException e) {
            throw refusal("The class " + type.getName() + " needs a static main, or a constructor with no parameters");
        }
    }

    private static PintailException refusal(String message) {
        return new PintailException(ErrorCode.INVALID_REQUEST, message);
    }
}
