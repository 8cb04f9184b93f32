package dev.pintail.storage.cache;

import dev.pintail.protocol.type.DataSize;
import dev.pintail.storage.ByteRange;
import dev.pintail.storage.IoFailures;
import dev.pintail.storage.Location;
import dev.pintail.storage.Parallel;
import dev.pintail.storage.Storage;
import dev.pintail.storage.StoredFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;

/**
 * Keeps excerpts of files on local disk, by file version. Those least recently used go first. Leased ones never go, so
 * the cache is over its capacity only while running tasks need more than that. Safe for many threads.
 */
public final class ReadCache {
    private final Storage storage;
    private final Path folder;
    private final DataSize capacity;
    private final Map<Key, Entry> entries = new LinkedHashMap<>(16, 0.75f, true);
    private long size;
    private long nextName;

    /** Starts an empty cache in a folder that nothing else uses, which it creates. */
    public ReadCache(Storage storage, Path folder, DataSize capacity) {
        this.storage = storage;
        this.folder = folder.toAbsolutePath();
        this.capacity = capacity;
        try {
            Files.createDirectories(folder);
        } catch (IOException e) {
            throw IoFailures.of(new Location.Local(folder), e);
        }
    }

    /** Fetches, in parallel, what the cache lacks of these excerpts. An interrupt cancels the wait. */
    public Lease lease(List<Excerpt> excerpts) {
        List<Entry> pinned = excerpts.stream().map(this::pin).toList();
        try {
            List<Long> fetched = Parallel.requests(
                    IntStream.range(0, excerpts.size()).boxed().toList(),
                    index -> fill(pinned.get(index), excerpts.get(index)));
            return new Pins(
                    pinned,
                    new DataSize(fetched.stream().mapToLong(Long::longValue).sum()));
        } catch (RuntimeException e) {
            release(pinned);
            throw e;
        }
    }

    /** Names a folder on the cache's disk, for files that a task derives. The caller creates it and deletes it. */
    public synchronized Path scratchFolder() {
        return folder.resolve(nextName++ + ".scratch");
    }

    /** Whether a file is one of the cache's excerpts, whose holes make it look larger than it is. */
    public boolean holds(Path file) {
        return folder.equals(file.getParent());
    }

    /** Evicts until the excerpts take no more than this, and returns false if leases keep more. */
    public synchronized boolean shrinkTo(DataSize most) {
        evict(most);
        return size <= most.bytes();
    }

    private long fill(Entry entry, Excerpt excerpt) {
        long bytes = entry.file.fill(storage, excerpt, () -> account(entry));
        return excerpt.file().location() instanceof Location.Local ? 0 : bytes;
    }

    private synchronized Entry pin(Excerpt excerpt) {
        Entry entry = entries.computeIfAbsent(
                new Key(excerpt.file(), excerpt.span()),
                _ -> new Entry(new CachedFile(folder.resolve(nextName++ + ".excerpt"))));
        entry.pins++;
        return entry;
    }

    private synchronized void account(Entry entry) {
        long now = entry.file.size();
        size += now - entry.counted;
        entry.counted = now;
        evict(capacity);
    }

    private synchronized void release(List<Entry> pinned) {
        pinned.forEach(entry -> entry.pins--);
        evict(capacity);
    }

    private void evict(DataSize most) {
        Iterator<Entry> oldestFirst = entries.values().iterator();
        while (size > most.bytes() && oldestFirst.hasNext()) {
            Entry entry = oldestFirst.next();
            if (entry.pins == 0) {
                oldestFirst.remove();
                size -= entry.counted;
                storage.delete(new Location.Local(entry.file.path()));
            }
        }
    }

    private record Key(StoredFile file, ByteRange span) {}

    private static final class Entry {
        private final CachedFile file;
        private int pins;
        private long counted;

        Entry(CachedFile file) {
            this.file = file;
        }
    }

    private final class Pins implements Lease {
        private final List<Entry> pinned;
        private final DataSize fetched;
        private final AtomicBoolean closed = new AtomicBoolean();

        Pins(List<Entry> pinned, DataSize fetched) {
            this.pinned = pinned;
            this.fetched = fetched;
        }

        @Override
        public List<Path> files() {
            return pinned.stream().map(entry -> entry.file.path()).toList();
        }

        @Override
        public DataSize fetched() {
            return fetched;
        }

        @Override
        public void close() {
            if (!closed.getAndSet(true)) {
                release(pinned);
            }
        }
    }
}
