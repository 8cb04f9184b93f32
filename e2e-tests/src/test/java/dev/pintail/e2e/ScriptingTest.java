package dev.pintail.e2e;

import static dev.pintail.e2e.support.Exits.assertFailed;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.e2e.product.Exit;
import dev.pintail.e2e.product.Pintail;
import dev.pintail.e2e.support.EndToEnd;
import dev.pintail.e2e.support.Exits;
import dev.pintail.e2e.support.Queries;
import dev.pintail.e2e.support.Testbed;
import java.io.IOException;
import java.nio.file.Files;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What cron or Airflow needs of {@code pintail sql}. */
@EndToEnd
@Tag("slow")
class ScriptingTest {
    private static final String FAILS_HALFWAY = "SELECT 1 AS n; SELECT nonsense; SELECT 3 AS n";

    private final Pintail pintail;

    ScriptingTest(Testbed testbed) {
        pintail = testbed.command();
    }

    @Test
    void aScriptRunsInOrderAndKeepsItsViews() throws IOException {
        Files.writeString(pintail.folder().resolve("orders.csv"), "item,price\ntea,3\ncake,4\ntea,5\n");
        Files.writeString(pintail.folder().resolve("report.sql"), """
                -- Neither this ; nor the one in quotes ends a statement.
                CREATE TEMPORARY VIEW teas AS SELECT * FROM orders WHERE item = 'tea';
                SELECT sum(price) AS total FROM teas;
                SELECT 'a;b' AS text
                """);

        Exit exit = pintail.run("sql", "-f", "report.sql", "--table", "orders=orders.csv", "--format", "json");

        assertThat(exit.lines()).containsExactly("{\"total\":8}", "{\"text\":\"a;b\"}");
    }

    @Test
    void aParameterIsAValueAndNeverSql() {
        Exit exit = pintail.run(
                "sql",
                "--param",
                "name=x'; SELECT 2 --",
                "--param",
                "least=7",
                "--format",
                "json",
                "SELECT :name AS name, count(*) AS n FROM range(10) WHERE id >= :least");

        assertThat(exit.lines()).containsExactly("{\"name\":\"x'; SELECT 2 --\",\"n\":3}");
    }

    @Test
    void aMissingParameterIsNamed() {
        assertFailed(pintail.run("sql", "SELECT :cutoff"), Exits.USER, "cutoff");
    }

    @Test
    void aScriptStopsAtItsFirstFailure() {
        Exit exit = pintail.run("sql", "--format", "json", FAILS_HALFWAY);

        assertThat(exit.code()).isEqualTo(Exits.USER);
        assertThat(exit.out().lines()).containsExactly("{\"n\":1}");
        assertThat(exit.err()).contains("nonsense");
    }

    @Test
    void keepGoingRunsTheRestAndStillFails() {
        Exit exit = pintail.run("sql", "--keep-going", "--format", "json", FAILS_HALFWAY);

        assertThat(exit.code()).isEqualTo(Exits.USER);
        assertThat(exit.out().lines()).containsExactly("{\"n\":1}", "{\"n\":3}");
        assertThat(exit.err()).contains("nonsense");
    }

    @Test
    void aTimeOutEndsTheJob() {
        assertFailed(pintail.run("sql", "--timeout", "1s", Queries.ENDLESS), Exits.RESOURCES, "time");
    }

    @Test
    void timingGoesToStandardError() {
        Exit exit = pintail.run("sql", "--timing", "--format", "json", "SELECT 1 AS n; SELECT 2 AS n");

        assertThat(exit.lines()).containsExactly("{\"n\":1}", "{\"n\":2}");
        assertThat(exit.err().lines()).hasSize(2).allMatch(line -> line.matches("elapsed_ms \\d+"));
    }

    @Test
    void explainShowsTheStagesAndRunsNothing() {
        String plan = pintail.run("sql", "--executors", "2", "EXPLAIN " + Queries.ENDLESS)
                .output();

        assertThat(Pattern.compile("(?im)^\\W*stage \\d+").matcher(plan).results())
                .as(plan)
                .hasSizeGreaterThan(1);
    }
}
