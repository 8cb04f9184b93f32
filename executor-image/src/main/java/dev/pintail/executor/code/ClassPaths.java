package dev.pintail.executor.code;

import dev.pintail.protocol.code.Artifact;
import dev.pintail.protocol.type.DataSize;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;

/**
 * One loaded class path for each list of jars, so that tasks and jobs share classes and their compiled code. Those least
 * recently used are closed once no task needs them. Any thread may use it.
 */
public final class ClassPaths implements AutoCloseable {
    private static final int MOST_KEPT = 8;

    private final Artifacts artifacts;
    private final DataSize sharedCapacity;
    private final SequencedMap<List<Artifact>, ClassPath> kept = new LinkedHashMap<>(16, 0.75f, true);

    /** Makes class paths that each keep shared values of about this size, as serialised. */
    public ClassPaths(Artifacts artifacts, DataSize sharedCapacity) {
        this.artifacts = artifacts;
        this.sharedCapacity = sharedCapacity;
    }

    /** The caller closes what this returns. An interrupt cancels the wait for the jars. */
    public ClassPath open(List<Artifact> jars) {
        return find(jars).orElseGet(() -> keep(jars, new ClassPath(jars, artifacts, sharedCapacity)));
    }

    /** Makes later tasks load these classes anew. */
    public synchronized void forget(ClassPath classPath) {
        if (kept.values().remove(classPath)) {
            classPath.close();
        }
    }

    @Override
    public synchronized void close() {
        kept.values().forEach(ClassPath::close);
        kept.clear();
    }

    private synchronized Optional<ClassPath> find(List<Artifact> jars) {
        return Optional.ofNullable(kept.get(jars)).map(ClassPath::retain);
    }

    /** Jars are fetched outside the lock, so another task may have come first. */
    private synchronized ClassPath keep(List<Artifact> jars, ClassPath loaded) {
        ClassPath earlier = kept.putIfAbsent(jars, loaded);
        if (earlier != null) {
            loaded.close();
            return earlier.retain();
        }
        if (kept.size() > MOST_KEPT) {
            kept.pollFirstEntry().getValue().close();
        }
        return loaded.retain();
    }
}
