package dev.pintail.sdk.steps;

import dev.pintail.sdk.function.Function;
import org.jspecify.annotations.Nullable;

/** The result of a function for each element. */
final class Mapped<T extends @Nullable Object, R extends @Nullable Object> extends Flow<R> {
    private final Flow<T> source;
    private final Site site;
    private final Function<T, R> function;

    Mapped(Flow<T> source, Site site, Function<T, R> function) {
        this.source = source;
        this.site = site;
        this.function = function;
    }

    @Override
    Pump open(Task task, Receiver<R> receiver) {
        return source.open(task, element -> {
            R result;
            try {
                result = function.call(element);
            } catch (Throwable e) {
                throw site.blame(e);
            }
            return receiver.accept(result);
        });
    }
}
