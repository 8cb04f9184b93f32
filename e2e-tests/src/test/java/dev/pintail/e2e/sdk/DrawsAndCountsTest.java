package dev.pintail.e2e.sdk;

import static dev.pintail.sdk.functions.approx_count_distinct;
import static dev.pintail.sdk.functions.col;
import static dev.pintail.sdk.functions.hll_sketch_agg;
import static dev.pintail.sdk.functions.hll_sketch_estimate;
import static dev.pintail.sdk.functions.rand;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.e2e.support.EndToEnd;
import dev.pintail.e2e.support.Testbed;
import dev.pintail.sdk.DataFrame;
import dev.pintail.sdk.encoding.Row;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The functions whose answers are not Spark's, and so cannot be recorded from it. */
@EndToEnd
class DrawsAndCountsTest {
    private final DataFrame ids;

    DrawsAndCountsTest(Testbed testbed) {
        ids = testbed.session().range(2000);
    }

    @Test
    void aSeedRepeatsItsDraws() {
        DataFrame drawn = ids.select(rand(7), rand(8)).filter(rand(9).lt(0.5));
        List<Row> rows = drawn.collectAsList();

        assertThat(drawn.collectAsList()).containsExactlyInAnyOrderElementsOf(rows);
        assertThat(rows)
                .hasSizeBetween(900, 1100)
                .doesNotHaveDuplicates()
                .allSatisfy(
                        row -> assertThat(row.getDouble(0)).isBetween(0.0, 1.0).isNotEqualTo(row.getDouble(1)));
    }

    @Test
    void sketchesCountManyGroups() {
        assertThat(ids.groupBy(col("id").mod(500))
                        .agg(hll_sketch_estimate(hll_sketch_agg(col("id"))).as("n"))
                        .select("n")
                        .collectAsList())
                .hasSize(500)
                .containsOnly(Row.of(4L));
    }

    @Test
    void anApproximateCountIsExact() {
        assertThat(ids.agg(approx_count_distinct(col("id").mod(1234))).collectAsList())
                .containsExactly(Row.of(1234L));
    }
}
