package dev.pintail.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.e2e.answers.Answer;
import dev.pintail.e2e.answers.Query;
import dev.pintail.e2e.product.Jobs;
import dev.pintail.e2e.support.EndToEnd;
import dev.pintail.e2e.support.Testbed;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.protocol.job.StageStatus;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A side that is too wide to broadcast still keeps most of the other side out of the shuffle. */
@EndToEnd
@Tag("slow")
class SiftedJoinTest {
    private final Jobs jobs;

    SiftedJoinTest(Testbed testbed) {
        this.jobs = testbed.server().jobs();
    }

    @Test
    void shufflesOnlyTheRowsThatHaveAPartner() {
        // Each of 20,000 keys comes twice, with 1,000 letters.
        String sql = """
                SELECT count(*), sum(length(concat(text, 'y', if(id < 0, 'z', ''))))
                FROM range(20000000)
                JOIN (SELECT id div 2 * 1000 AS key, max(rpad(id, 1000, 'x')) AS text FROM range(40000) GROUP BY id) ON id = key""";

        JobStatus job = jobs.run(Query.of(sql, Map.of()), Jobs.executors(3));

        assertThat(((Answer.Rows) jobs.answer(job)).rows()).containsExactly(List.of("40000", "40040000"));
        assertThat(job.stages())
                .filteredOn(stage -> stage.description().contains("semi join"))
                .extracting(StageStatus::rows)
                .containsExactly(20_000L);
    }
}
