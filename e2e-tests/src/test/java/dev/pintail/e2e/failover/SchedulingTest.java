package dev.pintail.e2e.failover;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.e2e.product.Pintail;
import dev.pintail.e2e.support.EndToEnd;
import dev.pintail.e2e.support.Exits;
import dev.pintail.e2e.support.Project;
import dev.pintail.e2e.support.Testbed;
import dev.pintail.sdk.DataFrame;
import dev.pintail.sdk.Session;
import dev.pintail.sdk.encoding.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What a scheduler does: it runs the same work again, whether or not that went through. */
@EndToEnd
@Tag("long")
class SchedulingTest {
    private final Testbed testbed;

    SchedulingTest(Testbed testbed) {
        this.testbed = testbed;
    }

    @Test
    void theCronLineRunsAgainOnlyUntilItHasSucceeded() throws IOException {
        Pintail pintail = testbed.command();
        Path events = pintail.folder().resolve("events.csv");
        Path report = pintail.folder().resolve("reports");
        Path script = Files.writeString(
                pintail.folder().resolve("daily.sql"),
                Recipes.block("scheduling.md", "INSERT").replace("s3://reports", report.toString()));
        String command = Recipes.block("scheduling.md", "PINTAIL_HOME=")
                .lines()
                .toList()
                .getLast()
                .split(" ", 6)[5]
                .replace("\\%", "%")
                // So that the test may run at midnight.
                .replace("yesterday", "2030-05-06")
                .replace("/opt/pintail", Project.DISTRIBUTION.toString())
                .replace("/etc/reports/daily.sql", script.toString())
                .replace("s3://logs/events", events.toString());

        Exits.assertFailed(Recipes.run(command, pintail), Exits.USER, "events.csv");
        Files.writeString(events, "day,page\n2030-05-06,a\n2030-05-06,a\n2030-05-07,b\n");
        assertThat(Recipes.run(command, pintail).output()).isEmpty();
        Files.delete(events);
        assertThat(Recipes.run(command, pintail).output()).isEmpty();

        assertThat(testbed.session()
                        .read()
                        .parquet(report.resolve("latest").toString())
                        .collect())
                .containsExactly(Row.of("a", 2L));
    }

    @Test
    void aProgramThatIsRunAgainRepeatsNoWrite() {
        String key = UUID.randomUUID().toString();
        String out = testbed.folder().resolve("out").toString();

        for (int run = 0; run < 2; run++) {
            try (Session session = testbed.server().connect(Session.builder().idempotencyKey(key))) {
                DataFrame numbers = session.range(3).cache();
                assertThat(numbers.count()).isEqualTo(3);
                numbers.write().mode("append").parquet(out);
                session.range(3, 5).write().mode("append").parquet(out);
            }
        }

        assertThat(testbed.session().read().parquet(out).count()).isEqualTo(5);
        try (Session session = testbed.server().connect(Session.builder().idempotencyKey(key))) {
            assertThatThrownBy(() -> session.range(9).write().mode("append").parquet(out))
                    .hasMessageContaining("different request");
        }
    }
}
