package dev.pintail.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.e2e.answers.Answer;
import dev.pintail.e2e.answers.Query;
import dev.pintail.e2e.product.Jobs;
import dev.pintail.e2e.support.EndToEnd;
import dev.pintail.e2e.support.Testbed;
import dev.pintail.protocol.job.JobStatus;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A join whose hot key is shared among tasks still gives each row once. */
@EndToEnd
class SkewedJoinsTest {
    /** Nine in ten have the key 7. The others have their own id, which ends in 9. */
    private static final String FACTS = "(SELECT id, if(id % 10 < 9, 7, id) AS key FROM range(2500000)) f";

    private final Jobs jobs;

    SkewedJoinsTest(Testbed testbed) {
        this.jobs = testbed.server().jobs();
    }

    /** The hundred keys match the 2,250,000 hot facts and ten others. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            k.id + f.id | range(100) k JOIN %s      | 2250010
            f.id        | %s LEFT JOIN range(100) k | 2500000
            f.id        | %s ANTI JOIN range(100) k | 249990
            k.id        | range(100) k SEMI JOIN %s | 11
            """)
    void sharesAHotKeyAmongTasks(String counted, String join, String expected) {
        String sql =
                "SELECT /*+ MERGE(k, f) */ count(" + counted + ") FROM " + join.formatted(FACTS) + " ON k.id = key";

        assertSplitAndGives(sql, expected);
    }

    /** Both sides are hashed on the key already, so the coalesce is in the join's own stage. */
    @Test
    void readsEveryPieceThoughTheOtherSideIsCoalesced() {
        assertSplitAndGives("""
                SELECT count(f.id + n)
                FROM (SELECT * FROM %s DISTRIBUTE BY key) f
                JOIN (SELECT /*+ COALESCE(2) */ id %% 100 AS id, count(*) AS n FROM range(1000) GROUP BY 1) k ON k.id = key
                """.formatted(FACTS), "2250010");
    }

    private void assertSplitAndGives(String sql, String expected) {
        JobStatus job = jobs.run(Query.of(sql, Map.of()), Jobs.executors(2));

        assertThat(((Answer.Rows) jobs.answer(job)).rows()).containsExactly(List.of(expected));
        assertThat(job.stages()).anyMatch(stage -> stage.description().contains("pieces of stage"));
    }
}
