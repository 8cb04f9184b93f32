package dev.pintail.executor.task;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.storage.cache.ReadCache;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The bound on all that an executor keeps on disk. Kernels and users' code write where we cannot count, so the files are
 * measured, a few times a second. Kubernetes looks far less often, and would evict the pod with every output that it holds.
 */
public final class Disk {
    static final Duration PERIOD = Duration.ofMillis(250);
    /** The rest is for what is written between two measurements. */
    private static final double USABLE_SHARE = 0.9;

    private final Path scratch;
    private final ReadCache cache;
    private final DataSize limit;

    /** The scratch folder holds everything, the cache's folder included. */
    public Disk(Path scratch, ReadCache cache, DataSize limit) {
        this.scratch = scratch;
        this.cache = cache;
        this.limit = limit;
    }

    /** Makes room if it is needed: first from the cache, and failing that by stopping the attempt that takes most. */
    void enforce(Collection<Attempt> running) {
        if (running.isEmpty() || fits()) {
            return;
        }
        // An attempt that has been stopped stays the largest until its files go, and then a second look spares the
        // rest.
        Optional<Attempt> largest = running.stream()
                .map(attempt -> Map.entry(attempt, attempt.diskUse()))
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey);
        if (largest.isPresent() && !fits()) {
            largest.get()
                    .stop(new Failure(
                            ErrorCode.OUT_OF_DISK,
                            "An executor filled its " + limit + " of disk with spilled and shuffled rows"));
        }
    }

    /** The size of the files in a folder and below it, which may be coming and going. */
    static DataSize measure(Path folder, Predicate<Path> counted) {
        LongAdder bytes = new LongAdder();
        try {
            Files.walkFileTree(folder, new SimpleFileVisitor<>() {
                @Override
                public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                    bytes.add(counted.test(file) ? attributes.size() : 0);
                    return FileVisitResult.CONTINUE;
                }

                @Override
                public FileVisitResult visitFileFailed(Path gone, IOException cause) {
                    return FileVisitResult.CONTINUE;
                }

                @Override
                public FileVisitResult postVisitDirectory(Path directory, @Nullable IOException cause) {
                    return FileVisitResult.CONTINUE;
                }
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new DataSize(bytes.sum());
    }

    private boolean fits() {
        DataSize others = measure(scratch, Predicate.not(cache::holds));
        return cache.shrinkTo(limit.times(USABLE_SHARE).minus(others));
    }
}
