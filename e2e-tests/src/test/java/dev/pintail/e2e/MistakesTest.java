package dev.pintail.e2e;

import static dev.pintail.e2e.support.Exits.assertFailed;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.e2e.product.Exit;
import dev.pintail.e2e.product.Pintail;
import dev.pintail.e2e.support.Area;
import dev.pintail.e2e.support.EndToEnd;
import dev.pintail.e2e.support.Exits;
import dev.pintail.e2e.support.ParquetFiles;
import dev.pintail.e2e.support.Place;
import dev.pintail.e2e.support.Queries;
import dev.pintail.e2e.support.S3Area;
import dev.pintail.e2e.support.Testbed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each common mistake gets one clear message and the user's exit code, and leaves no output. */
@EndToEnd
class MistakesTest {
    private final Testbed testbed;
    private final Pintail pintail;

    MistakesTest(Testbed testbed) {
        this.testbed = testbed;
        this.pintail = testbed.command();
    }

    @Test
    void aTypo() {
        assertRefused(pintail, "SELECT id\nFROM range(3) WHERE id > 1 ODER BY id", "line 2", "ODER");
    }

    @Test
    void anUnknownColumn() throws IOException {
        Files.writeString(pintail.folder().resolve("t.csv"), "customer,quantity,price\nAda,2,3.5\n");

        assertRefused(pintail, "SELECT quantty FROM t", List.of("--table", "t=t.csv"), "quantty", "quantity");
    }

    @ParameterizedTest
    @EnumSource
    void aMissingPath(Place place) {
        String path = testbed.area(place).path("nowhere");

        assertRefused(pintail, "SELECT * FROM t", List.of("--table", "t=" + path), path, "not exist");
    }

    @ParameterizedTest
    @EnumSource
    void aTruncatedParquetFile(Place place) throws IOException, SQLException {
        Path whole = ParquetFiles.write(testbed.folder(), "FROM range(10000)");
        byte[] bytes = Files.readAllBytes(whole);
        Area area = testbed.area(place);
        area.put("t/whole.parquet", whole);
        area.put("t/cut.parquet", Files.write(whole, Arrays.copyOf(bytes, bytes.length / 2)));

        assertRefused(
                pintail, "SELECT * FROM t", List.of("--table", "t=" + area.path("t")), area.path("t/cut.parquet"));
    }

    @Test
    void wrongS3Keys() throws IOException, SQLException {
        Area area = testbed.area(Place.S3);
        area.put("t.parquet", ParquetFiles.write(testbed.folder(), "FROM range(10)"));
        String secret = "not-the-right-secret";
        Pintail stranger = testbed.embedded().with(S3Area.environment()).with("AWS_SECRET_ACCESS_KEY", secret);

        Exit exit = stranger.run("sql", "--table", "t=" + area.path("t.parquet"), overwrite("SELECT * FROM t"));

        assertFailed(exit, Exits.USER, area.path("t.parquet"), "denied", "credentials");
        assertThat(exit.err()).doesNotContain(secret);
        assertThat(stranger.folder().resolve("out")).doesNotExist();
    }

    @Test
    void anOverflowAtRunTime() {
        assertRefused(pintail, Queries.LATE_OVERFLOW, "overflow");
    }

    @Test
    void anOverflowOnAnotherExecutor() {
        assertRefused(pintail, Queries.LATE_OVERFLOW, List.of("--executors", "2"), "overflow");
    }

    @Test
    void anUnknownOption() {
        Exit exit = pintail.run("sql", "--fromat", "csv", "SELECT 1");

        assertFailed(exit, Exits.USAGE, "--fromat");
    }

    private static void assertRefused(Pintail pintail, String query, String... phrases) {
        assertRefused(pintail, query, List.of(), phrases);
    }

    /** The query fails alike whether its rows are to be shown or written. */
    private static void assertRefused(Pintail pintail, String query, List<String> options, String... phrases) {
        for (String statement : List.of(query, overwrite(query))) {
            List<String> arguments = new ArrayList<>(List.of("sql", statement));
            arguments.addAll(options);
            assertFailed(pintail.run(arguments.toArray(String[]::new)), Exits.USER, phrases);
        }
        assertThat(pintail.folder().resolve("out")).doesNotExist();
    }

    private static String overwrite(String query) {
        return "INSERT OVERWRITE DIRECTORY 'out' USING parquet " + query;
    }
}
