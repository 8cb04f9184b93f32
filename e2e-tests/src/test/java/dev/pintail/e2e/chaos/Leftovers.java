package dev.pintail.e2e.chaos;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.pintail.e2e.support.Area;
import dev.pintail.e2e.support.S3Area;
import dev.pintail.e2e.support.Waits;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;

/** What must be gone once the jobs have ended. */
final class Leftovers {
    /** Some things wait for the clean-up that runs each minute. */
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    private static final String DATA_FILE = "(input|out/[^/]+)/(_SUCCESS|(day=\\d/)?part-[^/]+)";

    private Leftovers() {}

    /** It stops the replicas. */
    static void assertNone(Replicas replicas, S3Area depot, S3Area data) throws IOException {
        assertThat(Resumptions.allJobs(replicas))
                .as("jobs")
                .allMatch(job -> job.state().ended(), "ended");
        await().atMost(PATIENCE)
                .pollInterval(Duration.ofSeconds(1))
                .pollDelay(Duration.ZERO)
                .untilAsserted(() -> {
                    assertThat(data.files())
                            .filteredOn(file -> !file.matches(DATA_FILE))
                            .as("stray files")
                            .isEmpty();
                    assertThat(depot.files())
                            .filteredOn(file -> file.contains("spool/"))
                            .as("spooled shuffles")
                            .isEmpty();
                    assertThat(data.uploads()).as("unfinished uploads").isEmpty();
                    assertThat(depot.uploads()).as("unfinished uploads").isEmpty();
                    for (Path home : replicas.homes()) {
                        assertThat(home.resolve("scratch").toFile().list((_, name) -> name.endsWith(".lock")))
                                .as("services with files in %s", home)
                                .hasSizeLessThan(2);
                    }
                });
        Waits.untilGone(replicas.stop());
        for (Path home : replicas.homes()) {
            assertThat(new Area.Local(home).files())
                    .filteredOn(file -> file.startsWith("scratch/") || file.startsWith("uploads/"))
                    .as("temporary files")
                    .isEmpty();
        }
    }
}
