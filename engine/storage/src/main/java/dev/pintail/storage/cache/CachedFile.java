package dev.pintail.storage.cache;

import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.storage.ByteRange;
import dev.pintail.storage.IoFailures;
import dev.pintail.storage.Location;
import dev.pintail.storage.Parallel;
import dev.pintail.storage.Storage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** The sparse local file of an excerpt. Bytes that have arrived are never written again, so readers need no lock. */
final class CachedFile {
    /** A gap this small takes less of a core to fetch than another request does, and S3 charges by the request. */
    private static final long BRIDGED_GAP = 512 << 10;

    private static final DataSize REQUEST = DataSize.ofMebibytes(8);
    /** As much as a socket gives in one read. */
    private static final int BUFFER = 128 << 10;

    private final Path path;
    private final Lock filling = new ReentrantLock();
    private final RangeSet<Long> present = TreeRangeSet.create();
    private final AtomicLong size = new AtomicLong();
    private boolean created;

    CachedFile(Path path) {
        this.path = path;
    }

    Path path() {
        return path;
    }

    /** The bytes that it takes on disk. */
    long size() {
        return size.get();
    }

    /**
     * Fetches what the excerpt needs and the file lacks, and returns how many bytes that was.
     *
     * @param makeRoom told once the file's size has grown, before the bytes arrive
     */
    long fill(Storage storage, Excerpt excerpt, Runnable makeRoom) {
        filling.lock();
        try {
            if (!created) {
                create(excerpt);
                created = true;
            }
            List<ByteRange> missing = missing(excerpt.needed());
            long bytes = missing.stream().mapToLong(ByteRange::length).sum();
            size.addAndGet(bytes);
            makeRoom.run();
            Parallel.forEach(missing, range -> fetch(storage, excerpt, range));
            missing.forEach(range -> present.add(Range.closedOpen(range.start(), range.end())));
            return bytes;
        } finally {
            filling.unlock();
        }
    }

    private void create(Excerpt excerpt) {
        byte[] trailer = excerpt.trailer().get();
        try (FileChannel channel = FileChannel.open(path, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            Channels.newOutputStream(channel.position(excerpt.span().length())).write(trailer);
        } catch (IOException e) {
            throw IoFailures.of(new Location.Local(path), e);
        }
        size.addAndGet(trailer.length);
    }

    private List<ByteRange> missing(List<ByteRange> needed) {
        RangeSet<Long> wanted = TreeRangeSet.create();
        needed.forEach(range -> wanted.add(Range.closedOpen(range.start(), range.end())));
        wanted.removeAll(present);
        wanted.addAll(wanted.complement().asRanges().stream()
                .filter(gap -> gap.hasLowerBound() && gap.hasUpperBound())
                .filter(gap -> gap.upperEndpoint() - gap.lowerEndpoint() <= BRIDGED_GAP && !present.intersects(gap))
                .toList());
        return wanted.asRanges().stream()
                .flatMap(range -> new ByteRange(range.lowerEndpoint(), range.upperEndpoint()).pieces(REQUEST).stream())
                .toList();
    }

    private void fetch(Storage storage, Excerpt excerpt, ByteRange range) {
        storage.stream(excerpt.file(), range, content -> {
            // Both are had only once the answer begins, so a request that waits for a connection holds nothing.
            byte[] buffer = new byte[(int) Math.min(BUFFER, range.length())];
            try (FileChannel channel = FileChannel.open(path, StandardOpenOption.WRITE)) {
                OutputStream target = Channels.newOutputStream(
                        channel.position(range.start() - excerpt.span().start()));
                for (int count = content.readNBytes(buffer, 0, buffer.length);
                        count > 0;
                        count = content.readNBytes(buffer, 0, buffer.length)) {
                    target.write(buffer, 0, count);
                }
            } catch (IOException e) {
                throw IoFailures.ofCopy(excerpt.file().location(), path, e);
            }
        });
    }
}
