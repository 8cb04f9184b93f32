package dev.pintail.e2e.failover;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.Hashing;
import dev.pintail.e2e.answers.Answer;
import dev.pintail.e2e.product.Pintail;
import dev.pintail.e2e.product.Server;
import dev.pintail.e2e.support.EndToEnd;
import dev.pintail.e2e.support.Queries;
import dev.pintail.e2e.support.Requirements;
import dev.pintail.e2e.support.Testbed;
import dev.pintail.protocol.code.Artifact;
import dev.pintail.protocol.job.JobRequest;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.job.JobState;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.sdk.client.ServiceClient;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Backs a running service up and restores it elsewhere, with the manual's commands. */
@EndToEnd
@Tag("long")
class BackupTest {
    private static final JobRequest REPORT = JobRequest.ofSql("SELECT rand() AS id", Map.of(), JobSettings.DEFAULT);

    private final Testbed testbed;

    BackupTest(Testbed testbed) {
        this.testbed = testbed;
    }

    @Test
    void aRestoredServiceHasTheJobsRowsKeysAndArtifacts() throws Exception {
        Requirements.program("pg_dump");
        Path backups = testbed.folder();
        byte[] content = {1, 2, 3};
        Artifact artifact = new Artifact(Hashing.sha256().hashBytes(content).toString());
        try (TestDatabase first = new TestDatabase();
                TestDatabase second = new TestDatabase();
                Server original = Server.start(service(first))) {
            ServiceClient before = original.jobs().client();
            JobStatus report = before.await(
                    before.withIdempotencyKey("report").submit(REPORT).id());
            before.putArtifact(artifact, content);
            String unfinished = before.submit(JobRequest.ofSql(Queries.ENDLESS, Map.of(), JobSettings.DEFAULT))
                    .id();
            Recipes.run(Recipes.block("state.md", "pg_dump"), original.pintail().in(backups))
                    .output();
            before.cancel(unfinished);
            Answer rows = original.jobs().answer(report);
            before.dropResult(report.id());

            Pintail elsewhere = service(second);
            Recipes.run(Recipes.block("state.md", "pg_restore"), elsewhere.in(backups))
                    .output();
            try (Server restored = Server.start(elsewhere)) {
                ServiceClient after = restored.jobs().client();
                assertThat(restored.jobs().answer(report)).isEqualTo(rows);
                assertThat(after.detail(report.id())).isEqualTo(before.detail(report.id()));
                assertThat(after.log(report.id())).isEqualTo(before.log(report.id()));
                assertThat(after.withIdempotencyKey("report").submit(REPORT)).isEqualTo(report);
                assertThat(after.hasArtifact(artifact)).isTrue();
                assertThat(after.await(unfinished).state()).isEqualTo(JobState.CANCELLED);
            }
        }
    }

    private Pintail service(TestDatabase database) {
        return testbed.embedded()
                .with("PINTAIL_DATABASE_URL", "jdbc:" + database.url())
                .with("PINTAIL_STORAGE", testbed.folder().resolve("storage").toString());
    }
}
