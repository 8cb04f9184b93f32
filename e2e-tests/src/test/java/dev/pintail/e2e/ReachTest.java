package dev.pintail.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.e2e.answers.Query;
import dev.pintail.e2e.product.Server;
import dev.pintail.e2e.support.Area;
import dev.pintail.e2e.support.EndToEnd;
import dev.pintail.e2e.support.Place;
import dev.pintail.e2e.support.S3Area;
import dev.pintail.e2e.support.Testbed;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.job.JobRequest;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.protocol.json.Json;
import dev.pintail.sdk.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * A real server whose tenant may read under {@code ro} and write under {@code rw}, in a folder and on S3. The home is in
 * the one {@code rw} and the depot in the other.
 */
@EndToEnd
@Tag("slow")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ReachTest {
    private final Map<Place, Area> areas = new EnumMap<>(Place.class);

    @AutoClose
    private final Server server;

    ReachTest(Testbed testbed) throws IOException {
        Path rows = Files.writeString(testbed.folder().resolve("rows.csv"), "n\n7\n");
        for (Place place : Place.values()) {
            areas.put(place, testbed.area(place));
            for (String folder : List.of("ro", "rw/t", "rw-2", "out", "undeclared", "unallowed")) {
                areas.get(place).put(folder + "/a.csv", rows);
            }
        }
        Files.createSymbolicLink(Path.of(path(Place.FOLDER, "rw/link")), Path.of("../out"));
        Files.createSymbolicLink(Path.of(path(Place.FOLDER, "rw/dangling")), Path.of("../out/new"));
        Map<String, List<String>> prefixes = Map.of(
                "readOnly", List.of(path(Place.FOLDER, "ro"), path(Place.S3, "ro")),
                "readWrite",
                        List.of(
                                path(Place.FOLDER, "rw"),
                                path(Place.S3, "rw"),
                                path(Place.FOLDER, "unallowed"),
                                path(Place.FOLDER, "whole"),
                                path(Place.S3, "whole")));
        Path tenants = Files.writeString(rows.resolveSibling("tenants.json"), Json.write(Map.of("default", prefixes)));
        server = Server.start(
                testbed.embedded()
                        .with(S3Area.environment())
                        .with("PINTAIL_TENANTS", tenants.toString())
                        .with("PINTAIL_HOME", path(Place.FOLDER, "rw/home"))
                        .with("PINTAIL_STORAGE", path(Place.S3, "rw/depot")),
                "--allow",
                path(Place.FOLDER, "rw"),
                "--allow",
                path(Place.FOLDER, "undeclared"),
                "--allow",
                Files.createDirectory(Path.of(path(Place.FOLDER, "whole"))).toString(),
                "--allow-read",
                path(Place.FOLDER, "ro"));
    }

    @ParameterizedTest
    @EnumSource
    void whatIsAllowedIsReadAndWrittenAndPartitionValuesStayInside(Place place) throws IOException {
        try (Session session = server.connect(Session.builder())) {
            session.sql("SELECT n, '../../../out' AS k FROM csv.`" + path(place, "ro") + "` t(n)")
                    .write()
                    .partitionBy("k")
                    .parquet(path(place, "whole"));

            assertThat(session.read().parquet(path(place, "whole")).first().getString(1))
                    .isEqualTo("../../../out");
        }
        assertThat(areas.get(place).files())
                .filteredOn(name -> name.startsWith("out"))
                .containsExactly("out/a.csv");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            S3     | out           | may read and write under
            S3     | out/absent    | may read and write under
            S3     | rw-2          | may read and write under
            S3     | r*/a.csv      | may read and write under
            S3     | rw/../out     | cannot hold '.', '..'
            S3     | rw/depot/x    | its own files
            FOLDER | out           | may read and write under
            FOLDER | rw/../out     | may read and write under
            FOLDER | undeclared    | the tenant default may
            FOLDER | unallowed     | Start it with --allow
            FOLDER | rw/link       | through a link
            FOLDER | rw/dangling   | through a link
            FOLDER | rw/home/token | its own files
            """)
    void whatIsNotIsRefusedToJobsAndAnalyses(Place place, String name, String reason) {
        String read = "SELECT * FROM csv.`" + path(place, name) + "`";
        String write = "INSERT OVERWRITE DIRECTORY '" + path(place, name) + "' USING csv SELECT 1";

        assertDenied(run(read, JobSettings.DEFAULT), "Cannot read ", reason);
        assertDenied(run(write, JobSettings.DEFAULT), "Cannot write to ", reason);
        assertThatThrownBy(() -> server.jobs().client().analyse(JobRequest.ofSql(read, Map.of(), JobSettings.DEFAULT)))
                .hasMessageContaining(reason);
    }

    @ParameterizedTest
    @EnumSource
    void aReadOnlyPrefixIsNotWritten(Place place) {
        String write = "INSERT OVERWRITE DIRECTORY '" + path(place, "ro/new") + "' USING csv SELECT 1";

        assertDenied(
                run(write, JobSettings.DEFAULT), "Cannot write to " + path(place, "ro/new") + ": ", "only read under");
    }

    @Test
    void aWorkingDirectoryOpensNothing() {
        JobSettings outside = new JobSettings(null, null, null, path(Place.FOLDER, "rw/../out"));

        assertDenied(
                run("SELECT * FROM csv.`a.csv`", outside), "Cannot read " + path(Place.FOLDER, "out/a.csv"), "under");
    }

    private JobStatus run(String sql, JobSettings settings) {
        return server.jobs().run(Query.of(sql, Map.of()), settings);
    }

    private static void assertDenied(JobStatus job, String start, String reason) {
        assertThat(job.failure())
                .extracting(Failure::code)
                .as("%s", job.failure())
                .isEqualTo(ErrorCode.ACCESS_DENIED);
        assertThat(job.failure().message()).startsWith(start).contains(reason);
    }

    private String path(Place place, String name) {
        return areas.get(place).path(name);
    }
}
