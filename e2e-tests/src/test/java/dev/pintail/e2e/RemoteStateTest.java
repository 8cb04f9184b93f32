package dev.pintail.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.pintail.e2e.product.Pintail;
import dev.pintail.e2e.product.Server;
import dev.pintail.e2e.support.Area;
import dev.pintail.e2e.support.EndToEnd;
import dev.pintail.e2e.support.Place;
import dev.pintail.e2e.support.S3Area;
import dev.pintail.e2e.support.Testbed;
import dev.pintail.sdk.Session;
import dev.pintail.sdk.encoding.Row;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A service whose results, artifacts and spooled shuffles are on S3. */
@EndToEnd
@Tag("slow")
class RemoteStateTest {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    /** The schema's version, and a sample of the service's being idle. */
    private static final Set<String> NOT_OF_JOBS = Set.of("flyway_schema_history", "cluster_samples", "daily_usage");

    private final Testbed testbed;
    private final Area depot;

    RemoteStateTest(Testbed testbed) {
        this.testbed = testbed;
        depot = testbed.area(Place.S3);
    }

    @Test
    void nothingOfAJobOutlastsTheRetentionPeriods() throws Exception {
        Pintail pintail = service();
        String database = "jdbc:sqlite:" + pintail.home().resolve("pintail.db");
        try (Server server = Server.start(pintail);
                Session session = server.connect(Session.builder())) {
            List<Row> rows = LongStream.range(0, 20_000).mapToObj(Row::of).toList();
            assertThat(session.createDataFrame(rows, "n bigint").cache().count())
                    .isEqualTo(rows.size());
            String job = session.range(9).repartition(2).submit().id();
            server.jobs().client().await(job);

            depot.put(
                    "tenants/default/spool/20200101-0123456789ab/left",
                    Files.writeString(testbed.folder().resolve("left"), "x"));
            execute(
                    database,
                    "INSERT INTO learned_memory (tenant, stage, memory, learned) VALUES ('default', 'stage', 1, unixepoch() * 1000000)");
        }
        assertThat(depot.files()).map(name -> name.split("/", -1)[2]).contains("results", "artifacts", "spool");
        assertThat(tablesWithRows(database))
                .contains("jobs", "attempts", "artifacts", "learned_memory", "scaling_decisions");

        // These two expire at times that were fixed by the settings of the first service.
        execute(database, "UPDATE jobs SET result_expires = 1 WHERE result_expires IS NOT NULL");
        execute(database, "UPDATE artifacts SET used = 1");
        try (Server _ = Server.start(pintail.with("PINTAIL_KEEP_HISTORY", "1ms"))) {
            await().atMost(PATIENCE).untilAsserted(() -> {
                assertThat(depot.files()).isEmpty();
                assertThat(tablesWithRows(database)).isSubsetOf(NOT_OF_JOBS);
            });
        }
    }

    /** With a home of its own. */
    private Pintail service() {
        return testbed.embedded().with(S3Area.environment()).with("PINTAIL_STORAGE", depot.path(""));
    }

    private static void execute(String database, String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(database);
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** Looks at every table, so that one added later is held to this test too. */
    private static List<String> tablesWithRows(String database) throws SQLException {
        List<String> names = new ArrayList<>();
        try (Connection connection = DriverManager.getConnection(database);
                Statement statement = connection.createStatement();
                ResultSet tables = connection.getMetaData().getTables(null, null, null, new String[] {"TABLE"})) {
            while (tables.next()) {
                String name = tables.getString("TABLE_NAME");
                if (statement.executeQuery("SELECT 1 FROM " + name).next()) {
                    names.add(name);
                }
            }
        }
        return names;
    }
}
