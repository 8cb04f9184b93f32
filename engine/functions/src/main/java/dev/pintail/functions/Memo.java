package dev.pintail.functions;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Remembers what was compiled from recent patterns, since a query mostly gives the same one for every row. */
final class Memo<T> {
    private static final int CAPACITY = 256;

    private final Map<String, T> known = new ConcurrentHashMap<>();
    private final Function<String, T> compiler;

    Memo(Function<String, T> compiler) {
        this.compiler = compiler;
    }

    T of(String pattern) {
        if (known.size() > CAPACITY) {
            known.clear();
        }
        return known.computeIfAbsent(pattern, compiler);
    }
}
