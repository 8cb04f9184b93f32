package dev.pintail.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.e2e.product.Pintail;
import dev.pintail.e2e.support.EndToEnd;
import dev.pintail.e2e.support.Testbed;
import dev.pintail.protocol.job.JobDetail;
import dev.pintail.protocol.job.JobRequest;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.protocol.job.Outcome;
import dev.pintail.protocol.job.Phase;
import dev.pintail.protocol.job.StageDetail;
import dev.pintail.sdk.client.ServiceClient;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What the terminal and the API say of jobs that really ran. */
@EndToEnd
class JobRecordTest {
    private final Testbed testbed;
    private final Pintail pintail;
    private final ServiceClient client;

    JobRecordTest(Testbed testbed) {
        this.testbed = testbed;
        pintail = testbed.command();
        client = testbed.server().jobs().client();
    }

    @Test
    void aWriteIsFoundAndShownWithItsStagesAndLines() {
        pintail.run("sql", "--executors", "2", """
                        INSERT OVERWRITE DIRECTORY 'counts' USING parquet
                        SELECT id % 7 AS hundred_percent, count(*) AS n
                        FROM range(1000) -- \033[2J
                        GROUP BY 1""").output();

        String id =
                client.search("ID % 7 AS hundred_", 5, null).jobs().getFirst().id();
        JobDetail job = client.detail(id);

        assertThat(job.status().submitter().client()).isEqualTo("command");
        assertThat(job.status().submitter().user()).isEqualTo(System.getProperty("user.name"));
        assertThat(job.status().cost().gigabyteSeconds()).isPositive();
        assertThat(job.phases())
                .extracting(Phase::kind)
                .startsWith(Phase.Kind.PLANNING)
                .endsWith(Phase.Kind.COMMIT);
        assertThat(job.stages().getLast().edges())
                .extracting(StageDetail.Edge::rows)
                .containsExactly(job.stages().getFirst().status().rows());
        assertThat(pintail.run("jobs", "show", id).output())
                .contains("7 rows", "core-seconds", "    3  FROM range(1000) -- \\u001b[2J")
                .doesNotContain("\033");
    }

    @Test
    void aStageNamesTheLinesOfAProgram() {
        int line = new Throwable().getStackTrace()[0].getLineNumber();
        var numbers = testbed.session().range(100);
        var even = numbers.filter("id % 2 = 0");
        assertThat(even.collect()).hasSize(50);

        JobDetail job = client.detail(client.list(1, null).jobs().getFirst().id());

        assertThat(job.status().submitter().client()).isEqualTo("sdk");
        assertThat(job.stages().getFirst().sources())
                .containsExactly(
                        new StageDetail.SourceLine("JobRecordTest.java", line + 1, null),
                        new StageDetail.SourceLine("JobRecordTest.java", line + 2, null));
    }

    @Test
    void explainAnalyzeComputesEveryValueAndWritesNothing() {
        Path folder = testbed.folder().resolve("untouched");

        JobStatus write = run("EXPLAIN ANALYZE INSERT OVERWRITE DIRECTORY '" + folder
                + "' USING parquet SELECT id FROM range(5000) WHERE id % 4 = 1");
        JobStatus failing = run("EXPLAIN ANALYZE SELECT 1 / (id - 4999) FROM range(5000)");

        assertThat(((Outcome.Explained) write.outcome()).plan())
                .startsWith("Stage 1 (1 task, 1,250 rows, ")
                .contains("Nothing was written");
        assertThat(folder).doesNotExist();
        assertThat(failing.failure().message()).containsIgnoringCase("zero");
    }

    private JobStatus run(String sql) {
        return client.await(client.submit(JobRequest.ofSql(sql, Map.of(), JobSettings.DEFAULT))
                .id());
    }
}
