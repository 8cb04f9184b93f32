package dev.pintail.storage.dataset;

import static dev.pintail.storage.Place.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.storage.Location;
import dev.pintail.storage.Place;
import dev.pintail.storage.Storage;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class DataFilesTest {
    @AutoClose
    private final Storage storage = new Storage();

    @TempDir
    Path temporary;

    @ParameterizedTest
    @EnumSource
    void findsFilesFoldersAndGlobs(Place place) {
        Location root = create(
                place,
                "a/1.csv",
                "a/2.txt",
                "a/_SUCCESS",
                "a/.1.csv.crc",
                "a/_temporary/3.csv",
                "b/[1].csv",
                "b/1.csv",
                "ab/4.csv");
        assertThat(found(root, "a")).containsExactly("a/1.csv", "a/2.txt");
        assertThat(found(root, "?/*.csv")).containsExactly("a/1.csv", "b/1.csv", "b/[1].csv");
        assertThat(found(root, "{a,ab}")).containsExactly("a/1.csv", "a/2.txt", "ab/4.csv");
        assertThat(found(root, "a/[^1].*")).containsExactly("a/2.txt");
        assertThat(found(root, "b/[1].csv")).containsExactly("b/[1].csv");
        assertFails(ErrorCode.PATH_NOT_FOUND, "does not exist", () -> found(root, "c"));
        assertFails(ErrorCode.PATH_NOT_FOUND, "No files match", () -> found(root, "a/*.json"));
    }

    @ParameterizedTest
    @CsvSource({
        "t/_delta_log/0.json, Delta",
        "t/.hoodie/x, Hudi",
        "t/metadata/v1.metadata.json, Iceberg",
        "t/day=1/a.parquet, Hive",
        "t/more/a.parquet, nested"
    })
    void refusesAFolderWhoseFilesAreNotItsTable(String file, String name) {
        Location root = create(Place.LOCAL, "t/part-0.parquet", file);
        assertFails(ErrorCode.UNSUPPORTED, name, () -> found(root, "t"));
    }

    @ParameterizedTest
    @EnumSource
    void theGlobOfferedForPartitionsReadsThemAll(Place place) {
        Location root = create(place, "t/y=1/m=1/a.csv", "t/y=2/m=1/b.csv");
        for (String asked : List.of("t", "t/*")) {
            assertFails(ErrorCode.UNSUPPORTED, "the glob " + root + "/t/*/*.", () -> found(root, asked));
        }
        assertThat(found(root, "t/*/*")).containsExactly("t/y=1/m=1/a.csv", "t/y=2/m=1/b.csv");
    }

    private Location create(Place place, String... files) {
        Location root = place.folder(temporary);
        Stream.of(files).forEach(file -> storage.write(root.child(file), new byte[1]));
        return root;
    }

    private List<String> found(Location root, String path) {
        return new DataFiles(storage)
                .at(root.child(path)).stream()
                        .map(file -> file.location()
                                .toString()
                                .substring(root.toString().length() + 1))
                        .toList();
    }
}
