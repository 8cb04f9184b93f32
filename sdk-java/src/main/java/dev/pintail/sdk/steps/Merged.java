package dev.pintail.sdk.steps;

import dev.pintail.sdk.function.Function2;
import org.jspecify.annotations.Nullable;

/** One pair for each run of equal keys, with its values merged. */
final class Merged<K extends @Nullable Object, V extends @Nullable Object, P> extends Flow<P> {
    private final Flow<? extends Keyed<K, V>> source;
    private final Site site;
    private final Function2<V, V, V> merge;
    private final Keyed.Maker<K, V, P> maker;

    Merged(Flow<? extends Keyed<K, V>> source, Site site, Function2<V, V, V> merge, Keyed.Maker<K, V, P> maker) {
        this.source = source;
        this.site = site;
        this.merge = merge;
        this.maker = maker;
    }

    @Override
    Pump open(Task task, Receiver<P> receiver) {
        return new Runs<K, V, V, P>(receiver) {
            @Override
            V start(V value) {
                return value;
            }

            @Override
            V add(V state, V value) {
                return site.call(merge, state, value);
            }

            @Override
            P finish(K key, V state) {
                return maker.make(key, state);
            }
        }.over(source, task);
    }
}
