package dev.pintail.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.e2e.answers.Recording;
import dev.pintail.e2e.product.Jobs;
import dev.pintail.e2e.random.RandomRun;
import dev.pintail.e2e.random.RandomTable;
import dev.pintail.e2e.support.EndToEnd;
import dev.pintail.e2e.support.Project;
import dev.pintail.e2e.support.Testbed;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The first random queries give Spark's answers. After a change to the generator, {@code benchmarks/random} records them. */
@EndToEnd
@Tag("slow")
class RandomQueriesTest {
    private static final int ON_THREE = 20;

    private final Testbed testbed;

    RandomQueriesTest(Testbed testbed) {
        this.testbed = testbed;
    }

    @Test
    void agreeWithSparkOnOneExecutorAndOnThree() throws IOException {
        List<Recording> spark = Recording.read(Project.RESOURCES.resolve("random/seeds.answers"));
        Jobs jobs = testbed.server().jobs();
        RandomRun run = new RandomRun(jobs, RandomTable.write(jobs, testbed.folder()));

        assertThat(spark).hasSizeGreaterThan(ON_THREE);
        // Not in turn, since each change in the number of executors starts new ones.
        assertAgree(spark, run, 1);
        assertAgree(spark.subList(0, ON_THREE), run, 3);
    }

    private static void assertAgree(List<Recording> spark, RandomRun run, int executors) {
        assertThat(spark).allSatisfy(expected -> {
            long seed = Long.parseLong(expected.title());
            assertThat(RandomRun.recording(seed, run.answer(seed, executors)).digested())
                    .as("benchmarks/random --seed %d --count 1", seed)
                    .isEqualTo(expected);
        });
    }
}
