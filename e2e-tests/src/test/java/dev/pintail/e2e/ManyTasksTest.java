package dev.pintail.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.e2e.support.EndToEnd;
import dev.pintail.e2e.support.Testbed;
import dev.pintail.sdk.Pair;
import dev.pintail.sdk.Session;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

@EndToEnd
class ManyTasksTest {
    private final Session session;

    ManyTasksTest(Testbed testbed) {
        session = testbed.session(2);
    }

    /** That many tasks are lined up on executors, and their readers are given a roster. */
    @Test
    void theRowsOfHundredsOfBriefTasksAreEachShuffledOnce() {
        assertThat(session.parallelize(Collections.nCopies(300, 1L), 300)
                        .mapPartitionsWithIndex((partition, ones) ->
                                List.of(ones.next() + partition).iterator())
                        .mapToPair(number -> Pair.of("sum", number))
                        .reduceByKey(Long::sum, 2)
                        .collect())
                .containsExactly(Pair.of("sum", 300L * 301 / 2));
    }

    @Test
    void aShuffleMayHaveTenThousandPartitions() {
        assertThat(session.parallelize(List.of(1L, 2L, 3L), 2)
                        .repartition(10_000)
                        .coalesce(2)
                        .collect())
                .containsExactlyInAnyOrder(1L, 2L, 3L);
    }
}
