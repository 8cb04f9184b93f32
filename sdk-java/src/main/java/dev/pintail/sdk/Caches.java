package dev.pintail.sdk;

import dev.pintail.protocol.table.Source;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The lineages that a session was asked to cache, and where the rows of those that have been computed are kept. */
final class Caches {
    /** Nothing is ever added to these, so they have nothing to keep or to drop. */
    static final Caches NONE = new Caches(
            lineage -> {
                throw new IllegalStateException("Nothing is cached");
            },
            job -> {});

    private final Function<Lineage, Source> keep;
    private final Consumer<String> drop;
    private final Map<Lineage, Cache> caches = new ConcurrentHashMap<>();

    /**
     * Starts with nothing cached.
     *
     * @param keep runs the job that keeps a lineage's rows
     * @param drop frees the rows of the job with this id
     */
    Caches(Function<Lineage, Source> keep, Consumer<String> drop) {
        this.keep = keep;
        this.drop = drop;
    }

    void add(Lineage lineage) {
        caches.computeIfAbsent(lineage, Cache::new);
    }

    void remove(Lineage lineage) {
        Optional.ofNullable(caches.remove(lineage)).ifPresent(Cache::empty);
    }

    boolean contains(Lineage lineage) {
        return caches.containsKey(lineage);
    }

    /** Whether computing the lineage would read another's cache. */
    boolean areBeneath(Lineage root) {
        return !caches.isEmpty()
                && rows(root).isEmpty()
                && Lineage.walk(root.inputs(), lineage -> !contains(lineage)).stream()
                        .anyMatch(this::contains);
    }

    /** The lineage's rows, if they have been kept. */
    Optional<Source> rows(Lineage lineage) {
        return Optional.ofNullable(caches.get(lineage)).map(cache -> cache.rows);
    }

    /** Computes each cache that these lineages would read, earliest first. */
    void fill(List<Lineage> roots) {
        for (Lineage lineage : Lineage.walk(roots, known -> rows(known).isEmpty())) {
            Optional.ofNullable(caches.get(lineage)).ifPresent(Cache::fill);
        }
    }

    private final class Cache {
        private final Lineage lineage;
        private volatile @Nullable Source rows;

        Cache(Lineage lineage) {
            this.lineage = lineage;
        }

        synchronized void fill() {
            if (rows == null && contains(lineage)) {
                rows = keep.apply(lineage);
            }
        }

        synchronized void empty() {
            Optional.ofNullable(rows).map(Source::path).ifPresent(drop);
            rows = null;
        }
    }
}
