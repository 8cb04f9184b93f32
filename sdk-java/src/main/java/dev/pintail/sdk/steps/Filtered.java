package dev.pintail.sdk.steps;

import dev.pintail.sdk.function.Function;
import org.jspecify.annotations.Nullable;

/** The elements that pass a test. */
final class Filtered<T extends @Nullable Object> extends Flow<T> {
    private final Flow<T> source;
    private final Site site;
    private final Function<T, Boolean> predicate;

    Filtered(Flow<T> source, Site site, Function<T, Boolean> predicate) {
        this.source = source;
        this.site = site;
        this.predicate = predicate;
    }

    @Override
    Pump open(Task task, Receiver<T> receiver) {
        return source.open(task, element -> {
            boolean passes;
            try {
                passes = predicate.call(element);
            } catch (Throwable e) {
                throw site.blame(e);
            }
            return !passes || receiver.accept(element);
        });
    }
}
