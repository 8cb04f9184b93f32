package dev.pintail.storage;

import static dev.pintail.storage.Place.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.task.Activity;
import dev.pintail.protocol.type.DataSize;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class StorageTest {
    @AutoClose
    private final Storage storage = new Storage();

    @TempDir
    Path temporary;

    @ParameterizedTest
    @EnumSource
    void readsOnlyTheVersionThatWasListed(Place place) {
        Location file = place.folder(temporary).child("a +%b'.bin");
        storage.write(file, new byte[] {1, 2, 3, 4});
        StoredFile listed = storage.list(file.parent().orElseThrow()).files().getFirst();
        assertThat(storage.find(file)).contains(listed);
        assertThat(storage.read(listed, new ByteRange(1, 3))).containsExactly(2, 3);

        storage.write(file, new byte[] {5, 6, 7, 8});
        assertFails(ErrorCode.INPUT_CHANGED, file.toString(), () -> storage.read(listed, new ByteRange(1, 3)));
        storage.delete(file);
        assertFails(ErrorCode.INPUT_CHANGED, file.toString(), () -> storage.read(listed, new ByteRange(1, 3)));
    }

    @ParameterizedTest
    @EnumSource
    void deletesOnlyTheVersionThatWasListed(Place place) {
        Location file = place.folder(temporary).child("file");
        storage.write(file, new byte[] {1});
        StoredFile first = storage.find(file).orElseThrow();
        storage.write(file, new byte[] {2});

        storage.delete(first);
        StoredFile second = storage.find(file).orElseThrow();
        assertThat(storage.read(second, second.extent())).containsExactly(2);
        storage.delete(second);
        storage.delete(second);

        assertThat(storage.find(file)).isEmpty();
    }

    @Test
    void noticesAFileRewrittenInPlaceInMidReadEvenWithItsTimeSetBack() throws IOException {
        Path path = Files.write(temporary.resolve("file"), new byte[] {1, 1});
        FileTime modified = Files.getLastModifiedTime(path);
        StoredFile file = storage.find(new Location.Local(path)).orElseThrow();

        assertFails(
                ErrorCode.INPUT_CHANGED,
                "file",
                () -> storage.stream(file, file.extent(), content -> {
                    assertThat(content.read()).isEqualTo(1);
                    // A file system's clock moves in ticks.
                    Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(20));
                    Files.setLastModifiedTime(Files.write(path, new byte[] {2, 2}), modified);
                    assertThat(content.read()).isEqualTo(2);
                }));
    }

    @Test
    void logsRequestsToS3FromEveryThreadAndKeepsTheFailureAmongMany() {
        Location file = S3Server.newFolder().child("file");
        storage.write(file, new byte[100]);
        StoredFile found = storage.find(file).orElseThrow();
        ActivityLog log = new ActivityLog(Activity.MOST_PER_ATTEMPT);

        assertFails(ErrorCode.PATH_NOT_FOUND, "absent", () -> log.within(() -> storage.open(file.child("absent"))));
        log.within(() -> Parallel.map(found.extent().pieces(new DataSize(2)), range -> storage.read(found, range)));

        List<Activity> kept = log.activities();
        assertThat(kept)
                .hasSize(Activity.MOST_PER_ATTEMPT)
                .extracting(Activity::name)
                .containsOnly("S3 GetObject");
        assertThat(kept.getFirst().error()).contains("does not exist");
        assertThat(kept.subList(1, kept.size())).extracting(Activity::bytes).containsOnly(new DataSize(2));
    }

    @ParameterizedTest
    @EnumSource
    void createsOnlyWhatIsAbsent(Place place) {
        Location folder = place.folder(temporary);
        storage.write(folder.child("other"), new byte[0]);
        storage.create(folder.child("lock"), new byte[] {1});
        storage.create(folder.child("lock"), new byte[] {2});
        assertThat(storage.readIfPresent(folder.child("lock")).orElseThrow()).containsExactly(1);
        assertThat(storage.readIfPresent(folder.child("none"))).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void uploadsOnlyWhatIsAbsent(Place place) throws IOException {
        Location folder = place.folder(temporary);
        storage.createFolder(folder);
        storage.uploadIfAbsent(Files.writeString(temporary.resolve("first"), "1"), folder.child("file"));
        storage.uploadIfAbsent(Files.writeString(temporary.resolve("second"), "2"), folder.child("file"));
        assertThat(storage.readIfPresent(folder.child("file")).orElseThrow()).containsExactly('1');
        assertThat(storage.list(folder).files()).hasSize(1);
    }

    @Test
    void listsPastTheFirstPage() {
        Location folder = S3Server.newFolder();
        List<Location> files = IntStream.range(1000, 2003)
                .mapToObj(number -> folder.child("f" + number))
                .toList();
        Parallel.forEach(files, file -> storage.write(file, new byte[0]));
        assertThat(storage.list(folder).files()).map(StoredFile::location).isEqualTo(files);
    }

    @Test
    void uploadsALargeFileInParts() throws IOException {
        byte[] content = new byte[17 << 20];
        new Random(1).nextBytes(content);
        Location target = S3Server.newFolder().child("large");
        storage.write(target, content);

        StoredFile stored = storage.find(target).orElseThrow();
        assertThat(stored.version()).endsWith("-2");
        assertThat(Arrays.mismatch(storage.read(stored, stored.extent()), content))
                .isEqualTo(-1);
        try (InputStream abandoned = storage.open(target)) {
            assertThat(abandoned.readNBytes(8)).isEqualTo(Arrays.copyOf(content, 8));
        }
    }

    @Test
    void namesTheCauseOfAnS3Failure() throws IOException {
        Location folder = S3Server.newFolder();
        assertFails(ErrorCode.PATH_NOT_FOUND, "bucket", () -> storage.list(Location.of("s3://absent/a")));
        assertFailsWith("aws.secretAccessKey", "wrong", ErrorCode.ACCESS_DENIED, "AWS_SECRET_ACCESS_KEY", folder);
        assertFailsWith(
                "aws.endpointUrlS3",
                "http://127.0.0.1:" + S3Server.freePort(),
                ErrorCode.STORAGE_UNAVAILABLE,
                "Cannot reach S3",
                folder);
    }

    private static void assertFailsWith(String property, String value, ErrorCode code, String words, Location folder) {
        String before = System.setProperty(property, value);
        System.setProperty("aws.maxAttempts", "2");
        try (Storage misconfigured = new Storage()) {
            assertFails(code, words, () -> misconfigured.find(folder));
        } finally {
            System.setProperty(property, before);
            System.clearProperty("aws.maxAttempts");
        }
    }
}
