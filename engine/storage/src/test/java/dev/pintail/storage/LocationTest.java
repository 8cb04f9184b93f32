package dev.pintail.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.protocol.error.ErrorCode;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LocationTest {
    @ParameterizedTest
    @CsvSource({
        "data/../a b.csv, /work/a b.csv",
        "file:/x/y, /x/y",
        "file:///x/y%20z, /x/y%20z",
        "file://localhost/x, /x",
        "s3a://bucket/a/b/, s3://bucket/a/b",
        "S3://bucket, s3://bucket/",
        "12:30.csv, /work/12:30.csv"
    })
    void readsWhatUsersWrite(String written, String absolute) {
        Location location = Location.parse(written, Path.of("/work"));
        assertThat(location).hasToString(absolute).isEqualTo(Location.of(absolute));
    }

    @Test
    void refusesAPathThatIsTooDeepOrLong() {
        Place.assertFails(
                ErrorCode.LIMIT_EXCEEDED, "256 slashes", () -> Location.parse("/a".repeat(257), Path.of("/")));
        Place.assertFails(
                ErrorCode.LIMIT_EXCEEDED, "256 slashes", () -> Location.parse("a", Path.of("/a".repeat(257))));
        Place.assertFails(
                ErrorCode.LIMIT_EXCEEDED,
                "65536 characters",
                () -> Location.parse("s3://b/" + "a".repeat(65_536), Path.of("/")));
    }

    @Test
    void refusesOtherSchemesAndKeysInUrls() {
        Place.assertFails(ErrorCode.UNSUPPORTED, "hdfs://", () -> Location.of("hdfs://node/a"));
        Place.assertFails(ErrorCode.INVALID_REQUEST, "empty", () -> Location.of(""));
        assertThatThrownBy(() -> Location.of("s3://key:hunter2@bucket/a")).hasMessageNotContaining("hunter2");
    }
}
