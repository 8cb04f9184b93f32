package dev.pintail.user;

import java.io.Serializable;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/** Functions that each capture something in a different way. */
public final class Captures {
    private int offset = 1;

    /** A function that can be serialised if what it captures can. */
    public interface Task extends Supplier<Object>, Serializable {}

    private record Settings(Map<String, Object> options) implements Serializable {}

    private static final class Cache implements Serializable {
        private final transient Thread loader = Thread.currentThread();
    }

    public Task field() {
        return () -> offset++;
    }

    public Task innerClass() {
        return new Task() {
            @Override
            public Object get() {
                return offset;
            }
        };
    }

    public static Task nested(long before) {
        Settings settings = new Settings(Map.of("worker", Thread.currentThread()));
        return () -> before + " " + settings;
    }

    public static Task methodReference() {
        return Thread.currentThread()::getName;
    }

    public static Task plainLambda() {
        Function<String, String> trim = String::trim;
        return () -> trim.apply("");
    }

    public static Task transientField() {
        Cache cache = new Cache();
        return () -> cache.loader;
    }
}
