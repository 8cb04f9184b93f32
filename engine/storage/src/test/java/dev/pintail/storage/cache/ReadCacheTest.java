package dev.pintail.storage.cache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.storage.ByteRange;
import dev.pintail.storage.Location;
import dev.pintail.storage.Parallel;
import dev.pintail.storage.Place;
import dev.pintail.storage.S3Server;
import dev.pintail.storage.Storage;
import dev.pintail.storage.StoredFile;
import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadCacheTest {
    private static final int MEBIBYTE = 1 << 20;

    @AutoClose
    private final Storage storage = new Storage();

    private final byte[] content = new byte[4 * MEBIBYTE];

    @TempDir
    Path folder;

    private StoredFile file;
    private ReadCache cache;

    @BeforeEach
    void storeAFileOfTwiceTheCapacity() {
        new Random(2).nextBytes(content);
        Location location = S3Server.newFolder().child("data");
        storage.write(location, content);
        file = storage.find(location).orElseThrow();
        cache = new ReadCache(storage, folder, DataSize.ofMebibytes(2));
    }

    @Test
    void fetchesOnlyWhatIsNeededAndMissing() {
        assertThat(fetched(excerpt(0, new ByteRange(0, 100), new ByteRange(900_000, 900_100))))
                .isEqualTo(200);
        assertThat(fetched(excerpt(0, new ByteRange(50, 150)))).isEqualTo(50);
        assertThat(fetched(excerpt(0, new ByteRange(0, 150)))).isZero();
        assertThat(fetched(excerpt(0, new ByteRange(1000, 1010), new ByteRange(1020, 1030))))
                .isEqualTo(30);
    }

    @Test
    void evictsAllButWhatIsLeased() {
        try (Lease held = cache.lease(List.of(whole(0)))) {
            IntStream.of(1, 2, 3).forEach(part -> fetched(whole(part)));
            assertThat(held.files().getFirst()).exists();
            assertThat(Stream.of(folder.toFile().listFiles())
                            .mapToLong(File::length)
                            .sum())
                    .isLessThanOrEqualTo(2 * MEBIBYTE);
        }
        assertThat(fetched(whole(3))).isZero();
        assertThat(fetched(whole(1))).isEqualTo(MEBIBYTE);
    }

    @Test
    void noticesAChangedObject() {
        fetched(whole(0));
        storage.write(file.location(), new byte[content.length]);
        Place.assertFails(ErrorCode.INPUT_CHANGED, "changed", () -> fetched(whole(1)));
        file = storage.find(file.location()).orElseThrow();
        try (Lease lease = cache.lease(List.of(whole(0)))) {
            assertThat(lease.files().getFirst()).hasBinaryContent(new byte[MEBIBYTE]);
        }
    }

    @Test
    void concurrentReadersSeeTheRightBytes() {
        Parallel.forEach(IntStream.range(0, 100).boxed().toList(), seed -> {
            Random random = new Random(seed * 7919L);
            int part = random.nextInt(4);
            int from = random.nextInt(MEBIBYTE / 2);
            int to = from + random.nextInt(MEBIBYTE / 2);
            int base = part * MEBIBYTE;
            try (Lease lease = cache.lease(List.of(excerpt(part, new ByteRange(base + from, base + to))))) {
                byte[] local = storage.readIfPresent(
                                new Location.Local(lease.files().getFirst()))
                        .orElseThrow();
                assertThat(Arrays.mismatch(local, from, to, content, base + from, base + to))
                        .isEqualTo(-1);
                assertThat(local[MEBIBYTE]).isEqualTo((byte) 42);
            }
        });
    }

    private Excerpt whole(int part) {
        return Excerpt.of(file, file.extent().pieces(DataSize.ofMebibytes(1)).get(part));
    }

    private Excerpt excerpt(int part, ByteRange... needed) {
        return new Excerpt(file, whole(part).span(), List.of(needed), () -> new byte[] {42});
    }

    private long fetched(Excerpt excerpt) {
        try (Lease lease = cache.lease(List.of(excerpt))) {
            return lease.fetched().bytes();
        }
    }
}
