package dev.pintail.sdk.steps;

import dev.pintail.protocol.type.DataSize;
import dev.pintail.sdk.function.Function;
import dev.pintail.sdk.function.Function2;
import org.jspecify.annotations.Nullable;

/** Folds the values of equal keys together before a shuffle, in a table that is emptied whenever it fills the step's memory. */
final class Combined<K extends @Nullable Object, V extends @Nullable Object, S extends @Nullable Object, P>
        extends Flow<P> {
    /** A full table that has saved less than this is not worth its cost, and the rest of the partition goes without one. */
    private static final double LEAST_SAVING = 0.2;

    private final Flow<? extends Keyed<K, V>> source;
    private final Site site;
    private final Function<V, S> start;
    private final Function2<S, V, S> add;
    private final Keyed.Maker<K, S, P> maker;

    Combined(
            Flow<? extends Keyed<K, V>> source,
            Site site,
            Function<V, S> start,
            Function2<S, V, S> add,
            Keyed.Maker<K, S, P> maker) {
        this.source = source;
        this.site = site;
        this.start = start;
        this.add = add;
        this.maker = maker;
    }

    @Override
    Pump open(Task task, Receiver<P> receiver) {
        Combiner combiner = new Combiner(task.context().memory(), receiver);
        Pump pump = source.open(task, combiner::accept);
        Pump rest = Pump.once(combiner::flush);
        return () -> combiner.outlet.resume() && pump.run() && rest.run();
    }

    private final class Combiner {
        private final DataSize memory;
        private final Receiver<P> receiver;
        private final Outlet<P> outlet;
        private CombiningTable<K, V, S> table;
        private boolean worthwhile = true;

        Combiner(DataSize memory, Receiver<P> receiver) {
            this.memory = memory;
            this.receiver = receiver;
            this.outlet = new Outlet<>(site, receiver);
            this.table = new CombiningTable<>(start, add, memory);
        }

        boolean accept(Keyed<K, V> pair) {
            if (!worthwhile) {
                return receiver.accept(maker.make(pair.key(), site.call(() -> start.call(pair.value()))));
            }
            try {
                table.add(pair.key(), pair.value());
            } catch (Throwable e) {
                throw site.blame(e);
            }
            return !table.isFull() || flush();
        }

        boolean flush() {
            CombiningTable<K, V, S> full = table;
            try {
                full.settle();
            } catch (Throwable e) {
                throw site.blame(e);
            }
            table = new CombiningTable<>(start, add, memory);
            worthwhile = full.saving() >= LEAST_SAVING;
            return outlet.push(full.contents(maker));
        }
    }
}
