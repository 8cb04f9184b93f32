package dev.pintail.e2e.sdk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.e2e.failover.TestDatabase;
import dev.pintail.e2e.product.Pintail;
import dev.pintail.e2e.product.Server;
import dev.pintail.e2e.support.Area;
import dev.pintail.e2e.support.EndToEnd;
import dev.pintail.e2e.support.Place;
import dev.pintail.e2e.support.S3Area;
import dev.pintail.e2e.support.Testbed;
import dev.pintail.sdk.Session;
import dev.pintail.sdk.encoding.Row;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Tables through real processes. What Spark makes of them is checked by {@code benchmarks/interop}. */
@EndToEnd
class TablesTest {
    private static final int DAYS = 30;

    private final Testbed testbed;
    private final String table = "t_" + UUID.randomUUID().toString().replace('-', '_');

    TablesTest(Testbed testbed) {
        this.testbed = testbed;
    }

    @Test
    void aRerunAnEmptyDayAndConcurrentDaysLeaveTheRightRowsInATable() {
        Session session = testbed.session();
        String overwrite = "INSERT OVERWRITE " + table + " PARTITION (day = %d) SELECT id FROM range(%d)";

        together(day -> {
            session.sql("CREATE TABLE IF NOT EXISTS " + table + " (n bigint, day int) PARTITIONED BY (day)");
            session.sql(overwrite.formatted(day, day));
        });
        session.sql(overwrite.formatted(7, 100));
        session.sql(overwrite.formatted(8, 0));

        assertThat(rowsByDay(session, table)).isEqualTo(backfilled());
    }

    @Test
    void aRerunAnEmptyDayAndConcurrentDaysLeaveTheRightRowsInAFolder() {
        Session session = testbed.session();
        String folder = testbed.area(Place.FOLDER).path("days");
        BiConsumer<Integer, Integer> overwrite =
                (day, rows) -> session.sql("SELECT id AS n, %d AS day FROM range(%d)".formatted(day, rows))
                        .write()
                        .mode("overwrite")
                        .option("partitionOverwriteMode", "dynamic")
                        .partitionBy("day")
                        .parquet(folder);

        together(day -> overwrite.accept(day, day));
        overwrite.accept(7, 100);
        overwrite.accept(9, 0);
        session.sql("INSERT OVERWRITE DIRECTORY '" + folder + "/day=8' USING parquet SELECT id AS n FROM range(0)");

        assertThat(rowsByDay(session, "parquet.`" + folder + "`")).isEqualTo(backfilled());
    }

    @Test
    void anOverwriteDropsOtherPartitionsOnlyIfItsModeIsStated() {
        try (Session session = testbed.server().connect(Session.builder())) {
            session.sql("CREATE TABLE " + table
                    + " PARTITIONED BY (day) AS SELECT id AS n, int(id % 2) AS day FROM range(4)");
            String overwrite = "INSERT OVERWRITE " + table + " VALUES (9, 1)";

            assertThatThrownBy(() -> session.sql(overwrite)).hasMessageContainingAll("day=0", "partitionOverwriteMode");
            assertThat(rowsByDay(session, table)).isEqualTo(Map.of(0, 2L, 1, 2L));
            session.sql("SET spark.sql.sources.partitionOverwriteMode = dynamic");
            session.sql(overwrite);
            assertThat(rowsByDay(session, table)).isEqualTo(Map.of(0, 2L, 1, 1L));
            session.sql("INSERT OVERWRITE " + table + " WITH (partitionOverwriteMode 'static') VALUES (9, 1)");
            assertThat(rowsByDay(session, table)).isEqualTo(Map.of(1, 1L));
        }
    }

    @Test
    void rowsChangeThroughShufflesAndOnlyInTheirOwnFiles() {
        Session session = testbed.session(3);
        session.sql("CREATE TABLE " + table
                + " USING iceberg PARTITIONED BY (truncate(100, id)) AS SELECT id, 0 AS n FROM range(400)");
        long created = session.sql("SELECT snapshot_id FROM " + table + ".snapshots")
                .first()
                .getLong(0);
        String files = "SELECT file_path FROM " + table + ".files";
        List<Row> before = session.sql(files).collect();

        session.sql("DELETE FROM " + table + " WHERE id < 10 OR nullif(id, id) > 0");
        session.sql("MERGE INTO " + table
                + " t USING (SELECT id FROM range(390, 405)) s ON t.id = s.id WHEN MATCHED AND s.id = 399 THEN DELETE"
                + " WHEN MATCHED THEN UPDATE SET n = 1 WHEN NOT MATCHED THEN INSERT (id, n) VALUES (s.id, 100)");

        assertThat(session.sql("SELECT count(*), sum(n) FROM " + table).first()).isEqualTo(Row.of(394L, 509L));
        assertThat(session.sql(files).collect())
                .hasSize(5)
                .filteredOn(before::contains)
                .hasSize(2);
        assertThat(session.sql("SELECT count(*) FROM " + table + " VERSION AS OF " + created)
                        .first())
                .isEqualTo(Row.of(400L));
        assertThatThrownBy(() -> session.sql("MERGE INTO " + table
                        + " t USING (VALUES 50, 50) s(id) ON t.id = s.id WHEN MATCHED THEN UPDATE SET n = 2"))
                .hasMessageContaining("with 2 rows of the source");
    }

    @Test
    void aChangeAgreesWithItselfWhereItsRowsAreNotFixed() {
        Session session = testbed.session(3);
        session.sql("CREATE TABLE " + table
                + " USING iceberg PARTITIONED BY (day) AS SELECT id AS n, int(id % 4) AS day FROM range(40)");
        String files = "SELECT file_path FROM " + table + ".files";
        List<Row> before = session.sql(files).collect();

        session.sql(
                "DELETE FROM %1$s WHERE day < 2 AND n IN (SELECT n FROM %1$s WHERE day < 2 LIMIT 3)".formatted(table));
        session.sql(
                "MERGE INTO " + table
                        + " t USING (SELECT * FROM (SELECT *, row_number() OVER (PARTITION BY n ORDER BY day DESC) AS newest"
                        + " FROM VALUES (2, 7), (2, 8), (50, 9) AS v(n, day)) WHERE newest = 1) s ON t.n = s.n WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *");

        assertThat(rowsByDay(session, "(SELECT greatest(day, 1) AS day FROM " + table + ")"))
                .isEqualTo(Map.of(1, 17L, 2, 9L, 3, 10L, 8, 1L, 9, 1L));
        assertThat(session.sql(files).collect()).filteredOn(before::contains).hasSize(1);
    }

    @Test
    @Tag("slow")
    void tablesOnS3AndPostgreSqlOutliveTheServiceAndLeaveNoStrayFiles() throws Exception {
        Area warehouse = testbed.area(Place.S3);
        try (TestDatabase database = new TestDatabase()) {
            Pintail pintail = testbed.embedded()
                    .with(S3Area.environment())
                    .with("PINTAIL_WAREHOUSE", warehouse.path("tables"))
                    .with("PINTAIL_DATABASE_URL", "jdbc:" + database.url());
            try (Server server = Server.start(pintail);
                    Session session = server.connect(Session.builder())) {
                session.sql("CREATE TABLE kept (n bigint NOT NULL, day int) PARTITIONED BY (day)");
                together(day -> session.sql("INSERT INTO kept SELECT id, %d FROM range(%d)".formatted(day % 2, day)));
                List<String> files = warehouse.files();

                assertThatThrownBy(() -> session.sql("INSERT INTO kept SELECT nullif(id, 5), 0 FROM range(9)"))
                        .hasMessageContaining("NOT NULL");
                assertThatThrownBy(() -> session.sql("CREATE TABLE broken AS SELECT 1 div id AS n FROM range(9)"))
                        .hasMessageContaining("zero");
                assertThatThrownBy(() -> session.read().parquet(warehouse.path(files.getFirst())))
                        .hasMessageContaining("no job may use");
                assertThat(warehouse.files()).isEqualTo(files);
            }
            try (Server server = Server.start(pintail);
                    Session session = server.connect(Session.builder())) {
                session.sql("UPDATE kept SET day = 2 WHERE n = 29");
                session.sql("CALL system.rewrite_data_files('kept')");
                session.sql("CALL system.expire_snapshots('kept', older_than => current_timestamp())");

                assertThat(rowsByDay(session, "kept")).isEqualTo(Map.of(0, 239L, 1, 225L, 2, 1L));
                assertThat(warehouse.files())
                        .filteredOn(file -> file.endsWith(".parquet"))
                        .hasSize(3);
                session.sql("DROP TABLE kept");
                assertThat(warehouse.files()).isEmpty();
            }
        }
    }

    /** Day N has N rows, but for the one that was run again and the one that came out empty. */
    private static Map<Integer, Long> backfilled() {
        return IntStream.rangeClosed(1, DAYS)
                .filter(day -> day != 8)
                .boxed()
                .collect(Collectors.toMap(day -> day, day -> day == 7 ? 100L : day));
    }

    private static Map<Integer, Long> rowsByDay(Session session, String relation) {
        return session.sql("SELECT day, count(*) FROM " + relation + " GROUP BY day").collect().stream()
                .collect(Collectors.toMap(row -> row.getInt(0), row -> row.getLong(1)));
    }

    private static void together(IntConsumer day) {
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            IntStream.rangeClosed(1, DAYS)
                    .mapToObj(number -> CompletableFuture.runAsync(() -> day.accept(number), threads))
                    .toList()
                    .forEach(CompletableFuture::join);
        }
    }
}
