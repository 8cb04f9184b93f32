package dev.pintail.sdk.steps;

import dev.pintail.sdk.function.Function0;
import dev.pintail.sdk.function.Function2;
import org.jspecify.annotations.Nullable;

/** One element for a partition: what a function makes of all of its elements in turn. */
final class Folded<T extends @Nullable Object, U extends @Nullable Object> extends Flow<U> {
    private final Flow<T> source;
    private final Site site;
    private final Function0<U> zero;
    private final Function2<U, T, U> add;

    Folded(Flow<T> source, Site site, Function0<U> zero, Function2<U, T, U> add) {
        this.source = source;
        this.site = site;
        this.zero = zero;
        this.add = add;
    }

    @Override
    Pump open(Task task, Receiver<U> receiver) {
        return Pump.once(() -> {
            Total total = new Total();
            source.open(task, total).run();
            return receiver.accept(total.value);
        });
    }

    private final class Total implements Receiver<T> {
        private U value = site.call(zero);

        @Override
        public boolean accept(T element) {
            try {
                value = add.call(value, element);
            } catch (Throwable e) {
                throw site.blame(e);
            }
            return true;
        }
    }
}
