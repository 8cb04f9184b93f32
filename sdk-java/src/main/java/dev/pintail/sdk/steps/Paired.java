package dev.pintail.sdk.steps;

import dev.pintail.sdk.function.Function;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** As {@link Mapped}, for a function whose result is a pair, and so cannot be null. */
final class Paired<T extends @Nullable Object, P extends Keyed<?, ?>> extends Flow<P> {
    private final Flow<T> source;
    private final Site site;
    private final Function<T, P> function;

    Paired(Flow<T> source, Site site, Function<T, P> function) {
        this.source = source;
        this.site = site;
        this.function = function;
    }

    @Override
    Pump open(Task task, Receiver<P> receiver) {
        return source.open(task, element -> {
            P pair;
            try {
                pair = Objects.requireNonNull(function.call(element), "The function returned null in place of a pair");
            } catch (Throwable e) {
                throw site.blame(e);
            }
            return receiver.accept(pair);
        });
    }
}
