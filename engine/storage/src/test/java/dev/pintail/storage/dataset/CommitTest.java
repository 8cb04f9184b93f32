package dev.pintail.storage.dataset;

import static dev.pintail.storage.Place.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.protocol.dag.Sink;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.storage.Listing;
import dev.pintail.storage.Location;
import dev.pintail.storage.Place;
import dev.pintail.storage.S3Server;
import dev.pintail.storage.Storage;
import dev.pintail.storage.StoredFile;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommitTest {
    private static final SaveRules OVERWRITE =
            new SaveRules(Sink.Mode.OVERWRITE, SaveRules.Scope.UNSTATED, ".csv", List.of());
    private static final String OLD = "part-00000-5f1c-c000.snappy.parquet";
    private static final List<String> NEW = List.of("part-00000-job-a0.csv", "part-00001-job-a1.csv");

    @AutoClose
    private final Storage storage = new Storage();

    @TempDir
    Path temporary;

    @ParameterizedTest
    @EnumSource
    void replacesOldFilesWithTheWinners(Place place) {
        Location folder = place.folder(temporary);
        put(folder, List.of(OLD, "." + OLD + ".crc", "_SUCCESS"));
        Commit overwrite = new Commit(storage, folder, "job");
        Location staging = overwrite.begin(OVERWRITE).orElseThrow();
        put(staging, NEW);
        put(staging, List.of("part-00001-job-a0.csv"));
        assertThat(read(folder)).containsExactly(OLD);

        overwrite.commit(OVERWRITE, NEW.stream().map(staging::child).toList());
        assertThat(everything(folder)).containsExactly("_SUCCESS", NEW.get(0), NEW.get(1));
        assertThat(overwrite.settle()).isTrue();
    }

    @ParameterizedTest
    @EnumSource
    void abortLeavesNothing(Place place) {
        Commit overwrite = new Commit(storage, place.folder(temporary).child("deep"), "job");
        Location staging = overwrite.begin(OVERWRITE).orElseThrow();
        put(staging, NEW);
        overwrite.abort();
        assertThat(storage.list(staging).files()).isEmpty();
        assertThat(temporary).isEmptyDirectory();
    }

    @ParameterizedTest
    @CsvSource({"LOCAL, 0", "LOCAL, 1", "LOCAL, 2", "S3, 1", "S3, 2"})
    void aCommitCutShortShowsOneSideAndSettlesToIt(Place place, int published) {
        Location folder = place.folder(temporary);
        put(folder, List.of(OLD, "_SUCCESS"));
        put(new Commit(storage, folder, "job").begin(OVERWRITE).orElseThrow(), NEW);
        storage.write(folder.child(Marker.NAME), new Marker("job", List.of(OLD), NEW).bytes());
        put(folder, NEW.subList(0, published));
        List<String> expected = published == NEW.size() ? NEW : List.of(OLD);

        assertThat(read(folder)).isEqualTo(expected);
        assertThat(read(folder.child("part-*"))).isEqualTo(expected);
        assertThat(new Commit(storage, folder, "job").settle()).isEqualTo(published == NEW.size());
        assertThat(everything(folder))
                .isEqualTo(
                        Stream.concat(Stream.of("_SUCCESS"), expected.stream()).toList());
    }

    @Test
    void anotherJobsLockHolds() {
        Location folder = Place.LOCAL.folder(temporary);
        Commit overwrite = new Commit(storage, folder, "job");
        Location staging = overwrite.begin(OVERWRITE).orElseThrow();
        put(staging, NEW);
        storage.write(folder.child(Marker.NAME), new Marker("rival", List.of(), List.of(OLD)).bytes());

        assertFails(
                ErrorCode.OVERWRITE_REFUSED,
                "rival",
                () -> overwrite.commit(OVERWRITE, List.of(staging.child(NEW.getFirst()))));
        overwrite.abort();
        assertThat(everything(folder)).containsExactly(Marker.NAME);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "notes.txt",
                "sales.csv",
                "part-list.csv",
                "part-12345.pdf",
                ".git/config",
                "day=1/notes.txt",
                "old/part-00000.parquet"
            })
    void refusesAFolderOfOtherThingsEvenIfTheyCameLate(String other) {
        Location folder = Place.LOCAL.folder(temporary);
        Commit overwrite = new Commit(storage, folder, "job");
        Location staging = overwrite.begin(OVERWRITE).orElseThrow();
        put(staging, NEW);
        put(folder, List.of(OLD, other));

        assertFails(
                ErrorCode.OVERWRITE_REFUSED,
                "not a job's output",
                () -> overwrite.commit(
                        OVERWRITE, NEW.stream().map(staging::child).toList()));
        overwrite.abort();
        assertFails(ErrorCode.OVERWRITE_REFUSED, "not a job's output", () -> overwrite.begin(OVERWRITE));
        assertThat(everything(folder)).containsExactlyInAnyOrder(OLD, other.replaceAll("/.*", ""));
    }

    @Test
    void refusesRootsHomesAndFiles() {
        Location folder = Place.LOCAL.folder(temporary);
        put(folder, List.of(OLD));
        Location bucket = S3Server.newFolder().parent().orElseThrow();
        assertFails(
                ErrorCode.OVERWRITE_REFUSED,
                "root of a bucket",
                () -> new Commit(storage, bucket, "job").begin(OVERWRITE));
        assertFails(
                ErrorCode.OVERWRITE_REFUSED,
                "is a file",
                () -> new Commit(storage, folder.child(OLD), "job").begin(OVERWRITE));
        assertFails(
                ErrorCode.OVERWRITE_REFUSED,
                "through a file",
                () -> new Commit(storage, folder.child(OLD + "/a"), "job").begin(OVERWRITE));
        String home = System.setProperty("user.home", folder.toString());
        try {
            assertFails(ErrorCode.OVERWRITE_REFUSED, "home", () -> new Commit(storage, folder, "job").begin(OVERWRITE));
        } finally {
            System.setProperty("user.home", home);
        }
    }

    private void put(Location folder, List<String> names) {
        names.forEach(name -> storage.write(folder.child(name), new byte[1]));
    }

    private List<String> read(Location path) {
        return new DataFiles(storage)
                .at(path).files().stream().map(StoredFile::name).toList();
    }

    private List<String> everything(Location folder) {
        Listing listing = storage.list(folder);
        return Stream.concat(
                        listing.files().stream().map(StoredFile::name),
                        listing.folders().stream().map(Location::name))
                .toList();
    }
}
