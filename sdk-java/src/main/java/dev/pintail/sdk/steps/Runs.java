package dev.pintail.sdk.steps;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gathers each run of equal keys, and pushes on one element for it. */
abstract class Runs<K extends @Nullable Object, V extends @Nullable Object, S extends @Nullable Object, P> {
    private final Receiver<P> receiver;
    private @Nullable Run<K, S> run;

    Runs(Receiver<P> receiver) {
        this.receiver = receiver;
    }

    abstract S start(V value);

    abstract S add(S state, V value);

    abstract P finish(K key, S state);

    final Pump over(Flow<? extends Keyed<K, V>> pairs, Task task) {
        Pump pump = pairs.open(task, this::accept);
        return () -> pump.run() && endRun();
    }

    private boolean accept(Keyed<K, V> pair) {
        if (run != null && Objects.equals(run.key, pair.key())) {
            run.state = add(run.state, pair.value());
            return true;
        }
        boolean more = endRun();
        run = new Run<>(pair.key(), start(pair.value()));
        return more;
    }

    private boolean endRun() {
        Run<K, S> ended = run;
        run = null;
        return ended == null || receiver.accept(finish(ended.key, ended.state));
    }

    private static final class Run<K extends @Nullable Object, S extends @Nullable Object> {
        private final K key;
        private S state;

        Run(K key, S state) {
            this.key = key;
            this.state = state;
        }
    }
}
