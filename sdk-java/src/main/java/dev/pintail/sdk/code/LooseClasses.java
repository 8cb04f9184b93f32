package dev.pintail.sdk.code;

import java.security.CodeSource;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.objectweb.asm.Type;

/**
 * The user's classes that lie in no jar or folder that is sent whole, such as those that JShell or {@code java App.java}
 * compiled into memory. Nothing lists them, so they are found by following references.
 */
final class LooseClasses {
    private final ClassPath classPath;
    private final Map<String, Loose> found = new HashMap<>();

    /** A class and its file. */
    record Loose(Class<?> type, ClassFile file) {}

    LooseClasses(ClassPath classPath) {
        this.classPath = classPath;
    }

    /** Adds those of the classes that are loose, and the loose classes that they lead to. */
    void addAll(Collection<Class<?>> classes) {
        Deque<Class<?>> pending = new ArrayDeque<>(classes);
        while (!pending.isEmpty()) {
            Class<?> type = pending.remove();
            String name = Type.getInternalName(type);
            if (!found.containsKey(name) && isLoose(type)) {
                ClassFile.find(type, name).ifPresent(file -> {
                    found.put(name, new Loose(type, file));
                    file.references().forEach(reference -> load(type, reference).ifPresent(pending::add));
                });
            }
        }
    }

    /** The class with this internal name, if it has been added. */
    Optional<Loose> named(String name) {
        return Optional.ofNullable(found.get(name));
    }

    /** The class files, by their names in a jar. */
    Map<String, byte[]> files() {
        Map<String, byte[]> files = new HashMap<>();
        found.forEach((name, loose) -> files.put(name + ".class", loose.file().bytes()));
        return files;
    }

    private boolean isLoose(Class<?> type) {
        return isUsers(type) && !classPath.holds(type);
    }

    /** Whether the class is neither the JDK's nor the SDK's. */
    static boolean isUsers(Class<?> type) {
        return !isInJdk(type) && !SdkFiles.hasClass(type.getName());
    }

    private static boolean isInJdk(Class<?> type) {
        CodeSource source = type.getProtectionDomain().getCodeSource();
        return type.getClassLoader() == null
                || (source != null && String.valueOf(source.getLocation()).startsWith("jrt:"));
    }

    private static Optional<Class<?>> load(Class<?> user, String name) {
        try {
            return Optional.of(Class.forName(name.replace('/', '.'), false, user.getClassLoader()));
        } catch (ClassNotFoundException | LinkageError e) {
            // The program runs here without it.
            return Optional.empty();
        }
    }
}
