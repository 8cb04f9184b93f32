package dev.pintail.e2e;

import static dev.pintail.e2e.support.Exits.assertFailed;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.e2e.product.Exit;
import dev.pintail.e2e.product.Pintail;
import dev.pintail.e2e.support.Area;
import dev.pintail.e2e.support.EndToEnd;
import dev.pintail.e2e.support.Exits;
import dev.pintail.e2e.support.Place;
import dev.pintail.e2e.support.Queries;
import dev.pintail.e2e.support.Testbed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** {@code INSERT OVERWRITE DIRECTORY} writes all or nothing, and only over earlier output. */
@EndToEnd
@Tag("slow")
class OutputTest {
    private static final String AWKWARD_ROWS = """
            SELECT * FROM VALUES
              (1, 'a, "quoted" word', 1.50, DATE '2024-02-29', true),
              (2, 'naïve 日本語', -0.01, DATE '1970-01-01', false),
              (3, NULL, NULL, NULL, NULL)
            AS t(id, text, amount, day, flag)""";

    private final Testbed testbed;
    private final Pintail pintail;

    OutputTest(Testbed testbed) {
        this.testbed = testbed;
        this.pintail = testbed.command();
    }

    @ParameterizedTest
    @CsvSource({"FOLDER, parquet", "FOLDER, csv", "FOLDER, json", "S3, parquet", "S3, csv", "S3, json"})
    void rowsComeBackAsTheyWereWritten(Place place, String format) throws IOException {
        Area area = testbed.area(place);
        String options = format.equals("csv") ? " OPTIONS (header true)" : "";
        Path script = Files.writeString(
                pintail.folder().resolve("write.sql"), overwrite(area, format + options, AWKWARD_ROWS));

        pintail.run("sql", "-f", script.toString()).output();

        assertCommitted(area, format);
        assertThat(read(area, "SELECT id, text, CAST(amount AS DECIMAL(3,2)) AS amount, day, flag FROM t ORDER BY id"))
                .containsExactly(
                        "id,text,amount,day,flag",
                        "1,\"a, \"\"quoted\"\" word\",1.50,2024-02-29,true",
                        "2,naïve 日本語,-0.01,1970-01-01,false",
                        "3,,,,");
    }

    @ParameterizedTest
    @EnumSource
    void anOverwriteReplacesEveryOldFile(Place place) throws IOException {
        Area area = testbed.area(place);
        pintail.run("sql", "--executors", "2", overwrite(area, "parquet", "SELECT id FROM range(3000000)"))
                .output();
        assertThat(read(area, "SELECT count(*) AS n FROM t")).containsExactly("n", "3000000");

        pintail.run("sql", overwrite(area, "json", "SELECT id FROM range(2)")).output();

        assertCommitted(area, "json");
        assertThat(read(area, "SELECT id FROM t ORDER BY id")).containsExactly("id", "0", "1");
    }

    @ParameterizedTest
    @EnumSource
    void aFailedOverwriteKeepsTheOldData(Place place) throws IOException {
        Area area = testbed.area(place);
        pintail.run("sql", overwrite(area, "parquet", "SELECT 42 AS n")).output();
        List<String> before = area.files();

        Exit exit = pintail.run("sql", "--executors", "2", overwrite(area, "parquet", Queries.LATE_OVERFLOW));

        assertFailed(exit, Exits.USER, "overflow");
        assertThat(area.files()).isEqualTo(before);
        assertThat(read(area, "SELECT n FROM t")).containsExactly("n", "42");
    }

    @ParameterizedTest
    @EnumSource
    void aFolderOfOtherThingsIsRefused(Place place) throws IOException {
        Area area = testbed.area(place);
        area.put("out/thesis.txt", Files.writeString(pintail.folder().resolve("thesis.txt"), "The only copy"));

        Exit exit = pintail.run("sql", overwrite(area, "parquet", "SELECT 1 AS n"));

        assertFailed(exit, Exits.USER, area.path("out"), "thesis.txt");
        assertThat(area.files()).containsExactly("out/thesis.txt");
    }

    private static String overwrite(Area area, String format, String query) {
        return "INSERT OVERWRITE DIRECTORY '%s' USING %s %s".formatted(area.path("out"), format, query);
    }

    private List<String> read(Area area, String query) {
        return pintail.run("sql", "--table", "t=" + area.path("out"), "--format", "csv", query)
                .lines();
    }

    /** The folder holds its marker of success, data files of this format, and nothing else. */
    private static void assertCommitted(Area area, String format) throws IOException {
        assertThat(area.files())
                .contains("out/_SUCCESS")
                .filteredOn(name -> !name.equals("out/_SUCCESS"))
                .isNotEmpty()
                .allMatch(name -> name.matches("out/part-[^/]*\\." + format));
    }
}
