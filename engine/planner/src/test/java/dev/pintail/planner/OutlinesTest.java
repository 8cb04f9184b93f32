package dev.pintail.planner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.protocol.error.Origin;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.stage.Stage;
import dev.pintail.protocol.stage.TableInput;
import dev.pintail.protocol.type.DataSize;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class OutlinesTest {
    private static final DataSize PARTITION = DataSize.ofMebibytes(100);

    @Test
    void eachLineFollowsItsWorkThroughTheOptimiser() {
        List<Stage> stages = run("""
                SELECT day,
                       sum(price * day)
                FROM sales
                JOIN tickets
                  ON sales.ticket = tickets.ticket
                WHERE day > 5
                  AND price < 9999
                GROUP BY day
                ORDER BY 2
                LIMIT 3""");

        assertThat(stages)
                .map(OutlinesTest::lines)
                .containsExactly(List.of(4, 6), List.of(3, 7), List.of(1, 2, 5, 8), List.of(1, 2, 8, 9), List.of(9));
    }

    @Test
    void aJoinByNamesAndADistinctAreAtTheirOwnLines() {
        List<Stage> stages = run("SELECT DISTINCT day, item\nFROM sales\nJOIN\ntickets USING (ticket)");

        assertThat(stages).map(OutlinesTest::lines).containsExactly(List.of(4), List.of(2), List.of(1, 3), List.of(1));
    }

    @Test
    void saysWhatEachTaskIsGiven() {
        List<Stage> stages = run("SELECT ticket, count(*) FROM tickets GROUP BY ticket");

        DataSize stored = new DataSize(4L * 2 * 20_000_000);
        assertThat(stages.getFirst().outline().tables()).containsExactly(new TableInput("tickets", 1, stored, stored));
        int partitions = ((Output.Shuffle) stages.getFirst().fragment().output()).partitions();
        assertThat(stages.getLast().outline().taskInputs())
                .hasSameSizeAs(stages.getLast().tasks());
        assertThat(stages.getLast().outline().taskInputs().stream().reduce(DataSize::plus))
                .contains(PARTITION.times(partitions));
    }

    @Test
    void analyzeIsAKeywordOnlyRightAfterExplain() {
        assertThat(Shop.plan("explain /* why */ Analyze SELECT 1")).isInstanceOf(Plan.Measurement.class);
        assertThat(Shop.plan("EXPLAIN SELECT 1 AS analyze")).isInstanceOf(Plan.Explanation.class);
        assertThatThrownBy(() -> Shop.plan("EXPLAIN ANALYZE SELECT nope"))
                .isInstanceOfSatisfying(
                        PintailException.class,
                        mistake -> assertThat(mistake.failure().origin()).isEqualTo(new Origin(1, 24)));
    }

    /** Every stage of the query, if no shuffle is small enough to broadcast. */
    private static List<Stage> run(String sql) {
        StagePlanner planner = Shop.stages(sql);
        List<Stage> stages = new ArrayList<>(planner.start(List.of(Optional.of(new Output.Discarded()))));
        for (int next = 0; stages.get(next).fragment().output() instanceof Output.Shuffle shuffle; next++) {
            int partitions = shuffle.partitions();
            List<Product.PartitionSize> sizes =
                    Collections.nCopies(partitions, new Product.PartitionSize(2_000_000, PARTITION));
            stages.addAll(planner.finished(
                    stages.get(next).id(), new Product(2_000_000L * partitions, sizes, List.of(), List.of())));
        }
        return stages;
    }

    private static List<Integer> lines(Stage stage) {
        return stage.outline().origins().stream()
                .map(Origin::line)
                .distinct()
                .sorted()
                .toList();
    }
}
