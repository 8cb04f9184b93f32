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
        "t/day=1/a.parquet, partition folders differ",
        "t/more/a.parquet, nested"
    })
    void refusesAFolderWhoseFilesAreNotItsTable(String file, String name) {
        Location root = create(Place.LOCAL, "t/part-0.parquet", file);
        assertFails(ErrorCode.UNSUPPORTED, name, () -> found(root, "t"));
    }

    @ParameterizedTest
    @EnumSource
    void onlyPartitionsBeneathThePathGiveColumns(Place place) {
        Location root =
                create(place, "t/y=1/m%3A=1/a.csv", "t/y=2/m%3A=1/b.csv", "t/y=2/_SUCCESS", "t/.y=3/m%3A=1/c.csv");
        DataFiles files = new DataFiles(storage);
        assertThat(found(root, "t"))
                .containsExactly("t/y=1/m%3A=1/a.csv", "t/y=2/m%3A=1/b.csv")
                .isEqualTo(found(root, "t/*/*"));
        assertThat(files.at(root.child("t")).partitionColumns()).containsExactly("y", "m:");
        assertThat(files.at(root.child("t/y=*")).partitionColumns()).containsExactly("m:");
        assertThat(files.at(root.child("t/*/*")).partitionColumns()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void refusesAPathInsideATableWithALog(Place place) {
        Location root = create(
                place,
                "t/_delta_log/0.json",
                "t/y=1/m=1/a.parquet",
                "t/3f/b.parquet",
                "i/metadata/v1.metadata.json",
                "i/data/y=1/a.parquet",
                "beside/a.parquet");
        for (String inside :
                List.of("t/y=1", "t/y=1/m=1", "t/y=1/*/*.parquet", "t/y=1/m=1/a.parquet", "t/3f", "[t]/y=1")) {
            assertFails(ErrorCode.UNSUPPORTED, root + "/t is a Delta", () -> found(root, inside));
        }
        assertFails(ErrorCode.UNSUPPORTED, "Iceberg", () -> found(root, "i/data/y=1"));
        assertThat(found(root, "beside")).hasSize(1);
        assertThat(found(root, "t/_delta_log")).hasSize(1);
    }

    private Location create(Place place, String... files) {
        Location root = place.folder(temporary);
        Stream.of(files).forEach(file -> storage.write(root.child(file), new byte[1]));
        return root;
    }

    private List<String> found(Location root, String path) {
        return new DataFiles(storage)
                .at(root.child(path)).files().stream()
                        .map(file -> file.location()
                                .toString()
                                .substring(root.toString().length() + 1))
                        .toList();
    }
}
