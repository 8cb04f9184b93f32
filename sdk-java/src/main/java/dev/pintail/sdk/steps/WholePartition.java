package dev.pintail.sdk.steps;

import dev.pintail.protocol.error.PintailException;
import dev.pintail.sdk.function.Function2;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** The elements of the iterator that a function gives for a partition's number and elements. */
final class WholePartition<T extends @Nullable Object, R extends @Nullable Object> extends Flow<R> {
    private final Flow<T> source;
    private final Site site;
    private final Function2<Integer, Iterator<T>, Iterator<R>> function;

    WholePartition(Flow<T> source, Site site, Function2<Integer, Iterator<T>, Iterator<R>> function) {
        this.source = source;
        this.site = site;
        this.function = function;
    }

    @Override
    Pump open(Task task, Receiver<R> receiver) {
        Pulled<T> elements = new Pulled<>(source, task);
        Outlet<R> outlet = new Outlet<>(site, receiver);
        Pump call =
                Pump.once(() -> outlet.push(site.call(function, task.context().partition(), elements)));
        return () -> {
            boolean ended;
            try {
                ended = outlet.resume() && call.run();
            } catch (PintailException e) {
                elements.throwAnyFailure();
                throw e;
            }
            elements.throwAnyFailure();
            return ended;
        };
    }
}
