package dev.pintail.sdk.steps;

import dev.pintail.sdk.function.FlatMapFunction;
import java.util.Iterator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The elements of the iterator that a function gives for each element. */
final class FlatMapped<T extends @Nullable Object, R extends @Nullable Object> extends Flow<R> {
    private final Flow<T> source;
    private final Site site;
    private final FlatMapFunction<T, R> function;

    FlatMapped(Flow<T> source, Site site, FlatMapFunction<T, R> function) {
        this.source = source;
        this.site = site;
        this.function = function;
    }

    @Override
    Pump open(Task task, Receiver<R> receiver) {
        Outlet<R> outlet = new Outlet<>(site, receiver);
        Pump pump = source.open(task, element -> {
            Iterator<R> results;
            try {
                results = Objects.requireNonNull(
                        function.call(element), "The function returned null in place of an iterator");
            } catch (Throwable e) {
                throw site.blame(e);
            }
            return outlet.push(results);
        });
        return () -> outlet.resume() && pump.run();
    }
}
