package dev.pintail.sdk.code;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Tells the user what could not be serialised, how their function came to hold it, and what to do. */
final class Culprit {
    private Culprit() {}

    static String explain(Object root, Object culprit) {
        List<Link> path = path(root, culprit).stream()
                .dropWhile(link -> isOurs(link.holder().getClass()))
                .toList();
        String route = path.isEmpty()
                ? ""
                : path.stream()
                        .map(link -> link.name() + " (" + kindOf(link.target()) + ")")
                        .collect(Collectors.joining(" -> ", " It is reached through ", "."));
        return "Cannot send %s to the executors, because it is not serialisable.%s %s"
                .formatted(kindOf(culprit), route, advice(path, culprit));
    }

    private static String advice(List<Link> path, Object culprit) {
        if (path.stream().anyMatch(link -> link.name().equals(Link.ENCLOSING_THIS))) {
            return "An inner class, or a lambda that uses an instance field or method, holds the whole enclosing object."
                    + " Copy what it needs into a local variable, or make the class or method static";
        }
        return culprit.getClass().isHidden()
                ? "Declare that lambda with an interface that extends Serializable"
                : "Create it inside the function (in mapPartitions, once for each partition), or make it Serializable";
    }

    /** A shortest path, or none if the only ones lead through fields that the JDK hides. */
    private static List<Link> path(Object root, Object culprit) {
        IdentityHashMap<Object, @Nullable Link> reachedBy = new IdentityHashMap<>();
        reachedBy.put(root, null);
        Deque<Object> pending = new ArrayDeque<>(List.of(root));
        while (!pending.isEmpty() && !reachedBy.containsKey(culprit)) {
            for (Link link : Link.from(pending.remove())) {
                if (!reachedBy.containsKey(link.target())) {
                    reachedBy.put(link.target(), link);
                    pending.add(link.target());
                }
            }
        }
        Deque<Link> path = new ArrayDeque<>();
        for (Link link = reachedBy.get(culprit); link != null; link = reachedBy.get(link.holder())) {
            path.addFirst(link);
        }
        return List.copyOf(path);
    }

    /** The SDK's wrappers around a function, and the JDK's collections within them, mean nothing to the user. */
    private static boolean isOurs(Class<?> type) {
        return type.getClassLoader() == null || type.isArray() || SdkFiles.hasClass(type.getName());
    }

    private static String kindOf(Object object) {
        Class<?> type = object.getClass();
        return type.isHidden() && type.getInterfaces().length > 0
                ? "a " + type.getInterfaces()[0].getName() + " lambda"
                : type.getTypeName();
    }
}
