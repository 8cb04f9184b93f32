package dev.pintail.e2e.sdk;

import static dev.pintail.sdk.functions.col;
import static dev.pintail.sdk.functions.hour;
import static dev.pintail.sdk.functions.lit;
import static dev.pintail.sdk.functions.timestamp_seconds;
import static dev.pintail.sdk.functions.window;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.e2e.support.EndToEnd;
import dev.pintail.e2e.support.Testbed;
import dev.pintail.protocol.job.SessionSettings;
import dev.pintail.sdk.DataFrame;
import dev.pintail.sdk.Session;
import dev.pintail.sdk.encoding.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalTime;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@EndToEnd
class SettingsTest {
    private static final Instant NOON = Instant.parse("2021-07-01T12:00:00Z");

    private final Session session;

    SettingsTest(Testbed testbed) {
        session = testbed.server().connect(Session.builder().config(SessionSettings.TIME_ZONE, "Asia/Kathmandu"));
    }

    @AfterEach
    void closeSession() {
        session.close();
    }

    @Test
    void aDataFrameKeepsItsZoneAndIsShownInThePresentOne() {
        DataFrame early =
                session.range(1).select(lit(NOON).as("at"), hour(lit(NOON)).as("early"));
        session.sql("SET TIME ZONE 'America/Los_Angeles'");
        DataFrame late = early.withColumn("late", hour(col("at")));

        assertThat(late.showString(1, 0)).contains("|2021-07-01 05:00:00|17   |5   |");
        assertThat(session.conf().get(SessionSettings.TIME_ZONE)).isEqualTo("America/Los_Angeles");
        session.conf().unset(SessionSettings.TIME_ZONE);
        assertThat(session.conf().get(SessionSettings.TIME_ZONE)).isEqualTo("UTC");
    }

    @Test
    void filesAndFoldersHoldTimesOfTheZone(@TempDir Path folder) throws IOException {
        session.range(1)
                .select(lit(NOON).as("at"), lit(NOON).as("part"))
                .write()
                .partitionBy("part")
                .csv(folder.resolve("out").toString());

        try (Stream<Path> files = Files.list(folder.resolve("out/part=2021-07-01 17%3A45%3A00"))) {
            assertThat(files.toList().getFirst()).hasContent("2021-07-01T17:45:00.000+05:45");
        }
        assertThat(session.sql("SELECT value FROM text.`" + folder.resolve("out") + "`")
                        .first()
                        .get(0))
                .isEqualTo("2021-07-01T17:45:00.000+05:45");
        Row read = session.read()
                .schema("at timestamp, part timestamp")
                .csv(folder.resolve("out").toString())
                .first();
        assertThat(List.of(read.get(0), read.get(1))).containsOnly(NOON);
    }

    @Test
    void skipsNoFileForTheTimeInTheTextOfADate(@TempDir Path folder) {
        String path = folder.resolve("early").toString();
        session.sql("SELECT TIMESTAMP '2021-07-01 00:30:00' AS at, TIMESTAMP_NTZ '2021-07-01 00:30:00' AS clock")
                .write()
                .parquet(path);

        assertThat(session.read()
                        .parquet(path)
                        .where("at > DATE '2021-07-01T23:00:00Z' AND clock > DATE '2021-07-01 23:00:00'")
                        .count())
                .isEqualTo(1);
    }

    @Test
    void theOverwriteModeIsTheDefaultOfAWrite(@TempDir Path folder) {
        String path = folder.resolve("days").toString();
        session.sql("SELECT id, id AS day FROM range(2)")
                .write()
                .partitionBy("day")
                .parquet(path);

        session.conf().set(SessionSettings.OVERWRITE_MODE, "DYNAMIC");
        session.sql("SELECT 7L AS id, 1L AS day")
                .write()
                .mode("overwrite")
                .partitionBy("day")
                .parquet(path);

        assertThat(session.read().parquet(path).collect())
                .extracting(row -> row.getLong(0))
                .containsExactlyInAnyOrder(0L, 7L);
    }

    @Test
    void timesKeepTheirNanosecondsAndStayOutOfFiles(@TempDir Path folder) {
        LocalTime time = LocalTime.of(23, 59, 58, 123_456_789);
        DataFrame times =
                session.createDataFrame(List.of(Row.of(time, NOON.plusNanos(1))), "t time(9), at timestamp_ltz(9)");

        Row row = times.where(col("t").equalTo(time))
                .selectExpr("t + INTERVAL 1 SECOND", "at", "make_interval(1)")
                .first();

        assertThat(List.of(row.get(0), row.get(1), row.get(2)))
                .containsExactly(time.plusSeconds(1), NOON.plusNanos(1), "1 years");
        assertThatThrownBy(() -> times.write().parquet(folder.resolve("times").toString()))
                .hasMessageContaining("time(9)");
    }

    @Test
    void namesAPivotsInstantInTheZone() {
        DataFrame rows = session.range(1).withColumn("at", lit(NOON));

        assertThat(rows.groupBy(col("id"))
                        .pivot(col("at"), List.of(NOON))
                        .count()
                        .columns())
                .containsExactly("id", "2021-07-01 17:45:00");
    }

    @Test
    void groupsByATimeWindow() {
        DataFrame counts = session.range(90)
                .groupBy(window(timestamp_seconds(col("id")), "1 minute"))
                .count();

        assertThat(counts.orderBy(col("window.start")).collect())
                .extracting(row -> row.getLong(1))
                .containsExactly(60L, 30L);
    }
}
