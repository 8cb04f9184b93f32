package dev.pintail.planner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.stage.Stage;
import dev.pintail.protocol.type.DataSize;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class RecursionTest {
    private static final String WALK = """
            WITH RECURSIVE walk AS (
                SELECT item FROM items WHERE brand = 1
                UNION ALL SELECT sales.ticket FROM walk JOIN sales ON walk.item = sales.item)
            SELECT * FROM walk""";

    @Test
    void runsALateLevelAsOneStageThatIsLikeAnEarlyOne() {
        List<Stage> stages = run(Shop.stages(WALK), 100, DataSize.ZERO);

        assertThat(stages).hasSize(102);
        assertThat(stages.get(99).fragment().sql())
                .isEqualTo(stages.get(4).fragment().sql());
        assertThat(stages.get(99).fragment().inputs()).hasSize(2);
        assertThat(stages.get(99).tasks()).hasSizeGreaterThan(1);
        assertThat(stages).allMatch(Stage::repeatable);
    }

    @Test
    void sharesLargeLevelsAmongTasksAndShufflesATableOnce() {
        List<Stage> stages = run(Shop.stages(WALK), 5, DataSize.ofMebibytes(500));

        assertThat(stages.subList(2, stages.size()))
                .allMatch(stage -> stage.tasks().size() > 1);
        assertThat(stages)
                .filteredOn(stage -> stage.description().contains("scan sales"))
                .hasSize(1);
    }

    @Test
    void stopsALevelThatWouldFarPassTheRowLimit() {
        assertThat(Shop.explain("WITH RECURSIVE t(n) AS (SELECT 1L UNION ALL SELECT item FROM t, sales) TABLE t")
                        .get(1))
                .isEqualTo("2: scan sales, all of stage 1, inner join, limit 999999 -> held");
    }

    @Test
    void plansTheSameStagesForAResumedJob() {
        assertThat(run(Shop.stages(WALK), 3, DataSize.ZERO)).isEqualTo(run(Shop.stages(WALK), 3, DataSize.ZERO));
    }

    @Test
    void explainsTheAnchorAndOneStep() {
        assertThat(Shop.explain("WITH RECURSIVE t(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM t) TABLE t"))
                .containsExactly(
                        "1: values -> held",
                        "2: all of stage 1 -> held",
                        "3: all of stage 1, all of stage 2, union -> result");
    }

    /** Finishes each stage with this much in each partition, until so many levels have had rows. */
    private static List<Stage> run(StagePlanner planner, int levels, DataSize perPartition) {
        List<Stage> stages = new ArrayList<>(planner.start(List.of(Optional.of(new Output.Result("result")))));
        int held = 0;
        for (int i = 0; stages.get(i).fragment().output() instanceof Output.Shuffle shuffle; i++) {
            boolean empty = stages.get(i).description().endsWith("held") && ++held > levels;
            Product.PartitionSize each = new Product.PartitionSize(empty ? 0 : 1, empty ? DataSize.ZERO : perPartition);
            Product product = new Product(
                    each.rows() * shuffle.partitions(),
                    Collections.nCopies(shuffle.partitions(), each),
                    List.of(),
                    List.of());
            stages.addAll(planner.finished(stages.get(i).id(), product));
        }
        return stages;
    }
}
