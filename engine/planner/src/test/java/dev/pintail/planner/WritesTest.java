package dev.pintail.planner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.protocol.stage.Input;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.stage.Stage;
import dev.pintail.protocol.type.DataSize;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** The stages that come before files are written. */
class WritesTest {
    @Test
    void aSmallResultIsComputedByManyTasksAndWrittenByOne() {
        assertThat(stages("SELECT * FROM sales WHERE item + price = 7 AND store + price = 3 AND ticket + store = 1"))
                .satisfiesExactly(
                        scan -> assertThat(scan.tasks()).hasSizeGreaterThan(1),
                        write -> assertThat(write.tasks()).hasSize(1));
    }

    @Test
    void aLargeResultIsWrittenWhereItIs() {
        assertThat(stages("SELECT * FROM sales"))
                .singleElement()
                .satisfies(write -> assertThat(write.tasks()).hasSizeGreaterThan(1));
    }

    @Test
    void aLargePartitionedResultIsClusteredWithoutOneTaskGettingAWholePartition() {
        List<Stage> stages = stages("SELECT ticket, item, 1 AS day FROM sales", List.of("100000", "0"), "day");
        assertThat(stages)
                .map(Stage::description)
                .map(text -> text.replaceFirst(".* -> ", ""))
                .containsExactly("count of partitions", "sample for sorting", "range partitions", "files");
        assertThat(stages.get(2).fragment().sql()).contains("hash(");
        assertThat(stages.getLast().tasks()).hasSizeGreaterThan(1);
    }

    @Test
    void aLargeResultWithFewPartitionsIsWrittenWhereItIs() {
        assertThat(stages("SELECT ticket, item, store FROM sales", List.of("3", "0"), "store"))
                .satisfiesExactly(
                        glance -> assertThat(glance.fragment().sql()).contains("LIMIT "),
                        write -> assertThat(write.fragment().inputs())
                                .singleElement()
                                .isInstanceOf(Input.FromTable.class));
    }

    @Test
    void sortedRowsThatKeepShowingNewPartitionsAreClustered() {
        assertThat(stages("SELECT ticket, item, store FROM sales", List.of("3", "2"), "store"))
                .map(Stage::description)
                .anyMatch(text -> text.endsWith("range partitions"));
    }

    private static List<Stage> stages(String sql) {
        return stages(sql, List.of());
    }

    /** Partitions turn out to be of 256 MiB if they are ranges, and otherwise tiny. A glance finds these counts. */
    private static List<Stage> stages(String sql, List<@Nullable String> glanced, String... partitionBy) {
        StagePlanner planner = Shop.stages(sql);
        List<Stage> stages = new ArrayList<>(planner.start(
                List.of(Optional.of(new Output.DataFiles("out", "parquet", Map.of(), List.of(partitionBy))))));
        for (int next = 0; next < stages.size(); next++) {
            Stage stage = stages.get(next);
            int partitions = stage.fragment().output() instanceof Output.Shuffle shuffle ? shuffle.partitions() : 0;
            DataSize each =
                    stage.description().endsWith("range partitions") ? DataSize.ofMebibytes(256) : new DataSize(100);
            List<List<@Nullable String>> sample = IntStream.range(10, 99)
                    .mapToObj(key -> List.<@Nullable String>of(String.valueOf(key)))
                    .toList();
            stages.addAll(planner.finished(
                    stage.id(),
                    new Product(
                            1,
                            Collections.nCopies(partitions, new Product.PartitionSize(1, each)),
                            stage.description().endsWith("count of partitions") ? List.of(glanced) : sample,
                            List.of())));
        }
        return stages;
    }
}
