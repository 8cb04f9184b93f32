package dev.pintail.e2e.golden;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.e2e.product.Pintail;
import dev.pintail.e2e.product.Server;
import dev.pintail.e2e.support.EndToEnd;
import dev.pintail.e2e.support.Project;
import dev.pintail.e2e.support.Testbed;
import dev.pintail.protocol.job.JobSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** No query of Spark's golden files is wrong, and those in {@code right.txt} are still right. */
@EndToEnd
@Tag("slow")
class GoldenFilesTest {
    private static final Path SPARK_TESTS = Project.ROOT.resolve("e2e-tests/target/dependency/spark-tests.jar");

    /** The files list schemas and tables, so they need a server of their own. */
    @Test
    @Timeout(value = 15, unit = TimeUnit.MINUTES)
    void stayRight(Testbed testbed) throws IOException {
        Pintail pintail = testbed.embedded();
        try (Server server = Server.start(pintail)) {
            Report report =
                    new GoldenRun(SPARK_TESTS, server.jobs(), JobSettings.DEFAULT, pintail.folder()).run(_ -> true);

            assertThat(report.problems()).as(report.summary()).isEmpty();
        }
    }
}
