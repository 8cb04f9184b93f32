package dev.pintail.storage.dataset;

import static dev.pintail.storage.Place.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.protocol.dag.Sink.Mode;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.storage.Listing;
import dev.pintail.storage.Location;
import dev.pintail.storage.Place;
import dev.pintail.storage.Storage;
import dev.pintail.storage.StoredFile;
import dev.pintail.storage.dataset.SaveRules.Scope;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class SaveModesTest {
    private static final String OLD = "part-00000-5f1c.c000.csv";
    private static final String NEW = "part-00000-job-a0.csv";

    @AutoClose
    private final Storage storage = new Storage();

    @TempDir
    Path temporary;

    private Location folder;

    @BeforeEach
    void chooseFolder() {
        folder = Place.LOCAL.folder(temporary);
    }

    @ParameterizedTest
    @EnumSource
    void refuseAndIgnoreLeaveDataAloneEvenIfItCameLate(Place place) {
        folder = place.folder(temporary);
        put(folder, "_SUCCESS");
        SaveRules refuse = rules(Mode.REFUSE, Scope.UNSTATED);
        SaveRules ignore = rules(Mode.IGNORE, Scope.UNSTATED);
        try (Commit first = new Commit(storage, "job", 0);
                Commit second = new Commit(storage, "other", 0)) {
            List<Location> firstFiles = put(first.begin(folder, refuse).orElseThrow(), NEW);
            List<Location> secondFiles = put(second.begin(folder, ignore).orElseThrow(), NEW);
            put(folder, "day=1/" + OLD);

            assertFails(ErrorCode.OVERWRITE_REFUSED, "Choose the save mode", () -> prepare(first, refuse, firstFiles));
            first.discard(List.of(folder));
            assertThat(prepare(second, ignore, secondFiles).parts()).isEmpty();
            second.discard(List.of(folder));
            assertFails(ErrorCode.OVERWRITE_REFUSED, "Choose the save mode", () -> first.begin(folder, refuse));
            assertThat(second.begin(folder, ignore)).isEmpty();
        }
        assertThat(everything()).containsExactly("_SUCCESS", "day=1/" + OLD);
    }

    @ParameterizedTest
    @EnumSource
    void appendAddsToPartitions(Place place) {
        folder = place.folder(temporary);
        put(folder, "day=1/sales.csv.gz");
        write(rules(Mode.APPEND, Scope.UNSTATED, "day"), "day=1/" + NEW, "day=2/" + NEW);
        assertThat(everything()).containsExactly("_SUCCESS", "day=1/" + NEW, "day=1/sales.csv.gz", "day=2/" + NEW);
    }

    @ParameterizedTest
    @CsvSource({
        "day=1/part-00000.snappy.parquet, another format",
        "day=1/part-00000-old-a0.header.csv, another format",
        "part-00000.csv, not partitioned",
        "day=1/hour=1/part-00000.csv, 'by day, hour'",
        "old/part-00000.csv, 'old'",
        "_delta_log/0.json, Delta"
    })
    void whatStaysMustBeLikeTheNewFiles(String present, String words) {
        put(folder, present);
        assertFails(ErrorCode.OVERWRITE_REFUSED, words, () -> write(rules(Mode.APPEND, Scope.UNSTATED, "day")));
        assertFails(ErrorCode.OVERWRITE_REFUSED, words, () -> write(rules(Mode.OVERWRITE, Scope.DYNAMIC, "day")));
    }

    @ParameterizedTest
    @EnumSource
    void rerunningOneDayErasesTheOthersOnlyIfAsked(Place place) {
        folder = place.folder(temporary);
        put(folder, "m=1/day=1/" + OLD, "m=1/day=1/." + OLD + ".crc", "m=2/day=2/" + OLD);
        List<String> before = everything();
        String rerun = "m=1/day=1/" + NEW;
        assertFails(
                ErrorCode.OVERWRITE_REFUSED,
                "'m=2/day=2'",
                () -> write(rules(Mode.OVERWRITE, Scope.UNSTATED, "m", "day"), rerun));
        assertFails(
                ErrorCode.OVERWRITE_REFUSED,
                "partitionOverwriteMode",
                () -> new Commit(storage, "job", 0).begin(folder, rules(Mode.OVERWRITE, Scope.UNSTATED)));
        assertThat(everything()).isEqualTo(before);

        write(rules(Mode.OVERWRITE, Scope.DYNAMIC, "m", "day"), rerun);
        assertThat(everything()).containsExactly("_SUCCESS", rerun, "m=2/day=2/" + OLD);
        write(rules(Mode.OVERWRITE, Scope.STATIC, "m", "day"), rerun);
        assertThat(everything()).containsExactly("_SUCCESS", rerun);
        assertThat(storage.list(folder).folders()).containsExactly(folder.child("m=1"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"zstd.orc", "zlib.orc", "lzo.orc", "avro", "xz.avro", "bzip2.avro", "zstandard.avro"})
    void aRerunReplacesTheFilesOfEveryFormat(String extension) {
        put(folder, "day=1/part-00000-old-a0." + extension);
        String fresh = "part-00000-job-a0.snappy." + extension.replaceFirst(".*\\.", "");

        write(
                new SaveRules(Mode.OVERWRITE, Scope.DYNAMIC, fresh.substring(fresh.indexOf('.')), List.of("day")),
                "day=1/" + fresh);

        assertThat(everything()).containsExactly("_SUCCESS", "day=1/" + fresh);
    }

    @Test
    void aRerunIsRefusedBesideTheSameNumberWithLeadingZeros() {
        put(folder, "m=01/day=5/" + OLD);
        SaveRules dynamic = rules(Mode.OVERWRITE, Scope.DYNAMIC, "m", "day");

        assertFails(ErrorCode.OVERWRITE_REFUSED, "'m=01/day=5'", () -> write(dynamic, "m=1/day=5/" + NEW));
        assertFails(
                ErrorCode.OVERWRITE_REFUSED,
                "'m=01'",
                () -> new Commit(storage, "job", 0)
                        .begin(folder.child("m=1/day=5"), rules(Mode.OVERWRITE, Scope.UNSTATED)));

        write(dynamic, "m=01/day=5/" + NEW, "m=10/day=5/" + NEW);
        assertThat(everything()).containsExactly("_SUCCESS", "m=01/day=5/" + NEW, "m=10/day=5/" + NEW);
    }

    @Test
    void anOverwriteThatWritesEveryPartitionNeedsNoOption() {
        put(folder, "day=1/" + OLD);
        write(rules(Mode.OVERWRITE, Scope.UNSTATED, "day"), "day=1/" + NEW, "day=2/" + NEW);
        assertThat(everything()).containsExactly("_SUCCESS", "day=1/" + NEW, "day=2/" + NEW);
    }

    @ParameterizedTest
    @CsvSource({"LOCAL, false", "LOCAL, true", "S3, false", "S3, true"})
    void readersOfOnePartitionObeyTheTablesMarker(Place place, boolean whole) {
        folder = place.folder(temporary);
        List<String> fresh = List.of("day=1/" + NEW, "day=2/" + NEW, "day=3/" + NEW);
        put(folder, "day=1/" + OLD);
        put(folder, fresh.subList(0, whole ? 3 : 2).toArray(String[]::new));
        Lock lock = Lock.fresh(folder, "job", 0);
        Documents.create(storage, lock.file(), new Claim(Instant.EPOCH, "", Set.of("")));
        Documents.create(storage, lock.marker(), new Change(List.of("day=1/" + OLD), fresh));

        for (String path : List.of("day=1", "day=[1]/*")) {
            assertThat(new DataFiles(storage).at(folder.child(path)).files())
                    .extracting(StoredFile::name)
                    .containsExactly(whole ? NEW : OLD);
        }
        assertThat(new DataFiles(storage).at(folder).files()).hasSize(whole ? 3 : 1);
        Release.of(storage, lock);
        assertThat(everything())
                .filteredOn(name -> !name.equals("_SUCCESS"))
                .isEqualTo(whole ? fresh : List.of("day=1/" + OLD));
        assertThat(storage.list(folder).folders()).hasSize(whole ? 3 : 1);
    }

    @Test
    void aLinkDoesNotLeadACommitOutOfItsFolder() throws IOException {
        put(new Location.Local(temporary), "elsewhere/" + OLD, "folder/_SUCCESS");
        Files.createSymbolicLink(temporary.resolve("folder/day=1"), temporary.resolve("elsewhere"));
        assertFails(ErrorCode.OVERWRITE_REFUSED, "is a link", () -> write(rules(Mode.OVERWRITE, Scope.STATIC, "day")));
        assertThat(temporary.resolve("elsewhere/" + OLD)).exists();
    }

    @Test
    void aLateTaskDoesNotBringBackTheStagingFolder() throws IOException {
        Path draft = Files.createFile(temporary.resolve("draft"));
        assertFails(ErrorCode.PATH_NOT_FOUND, "day=1", () -> storage.upload(draft, folder, "day=1/" + NEW));
        assertThat(storage.exists(folder)).isFalse();
    }

    private static SaveRules rules(Mode mode, Scope scope, String... partitionBy) {
        return new SaveRules(mode, scope, ".csv", List.of(partitionBy));
    }

    private void write(SaveRules rules, String... names) {
        Commit commit = new Commit(storage, "job", 0);
        try {
            Decision decision =
                    prepare(commit, rules, put(commit.begin(folder, rules).orElseThrow(), names));
            assertThat(commit.publish(decision, _ -> {})).isTrue();
        } finally {
            commit.discard(List.of(folder));
        }
    }

    private Decision prepare(Commit commit, SaveRules rules, List<Location> files) {
        return commit.prepare(List.of(new Commit.Staged(folder, rules, files)), _ -> {});
    }

    private List<Location> put(Location root, String... names) {
        List<Location> files = Stream.of(names).map(root::child).toList();
        files.forEach(file -> storage.write(file, new byte[1]));
        return files;
    }

    private List<String> everything() {
        return within(folder)
                .map(file -> file.toString().substring(folder.toString().length() + 1))
                .sorted()
                .toList();
    }

    private Stream<Location> within(Location root) {
        Listing listing = storage.list(root);
        return Stream.concat(
                listing.files().stream().map(StoredFile::location),
                listing.folders().stream().flatMap(this::within));
    }
}
