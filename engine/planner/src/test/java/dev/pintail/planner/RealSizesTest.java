package dev.pintail.planner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Portion;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.stage.Slice;
import dev.pintail.protocol.stage.Stage;
import dev.pintail.protocol.type.DataSize;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is planned once both sides of a join have been shuffled, or the first has turned out large. */
class RealSizesTest {
    private static final int HOT = 3;

    @ParameterizedTest
    @CsvSource({
        "JOIN, sales, true", "JOIN, tickets, true",
        "LEFT JOIN, sales, true", "LEFT JOIN, tickets, false",
        "RIGHT JOIN, sales, false", "RIGHT JOIN, tickets, true",
        "SEMI JOIN, sales, true", "ANTI JOIN, sales, true",
        "FULL JOIN, sales, false", "FULL JOIN, tickets, false"
    })
    void splitsAHotPartitionOnlyIfTheOtherSideMayBeCopied(String join, String skewed, boolean split) {
        Stage last = stages("SELECT * FROM sales " + join + " tickets USING (ticket)", stage -> stage.contains(skewed))
                .getLast();

        assertThat(last.description().contains("pieces of stage")).isEqualTo(split);
        assertEachPairOfWritersMeetsOnce(last);
    }

    @Test
    void splitsBothSidesOfAnInnerJoin() {
        Stage last = stages("SELECT * FROM sales JOIN tickets USING (ticket)", _ -> true)
                .getLast();

        assertThat(last.tasks())
                .anyMatch(task ->
                        portion(task, 0).pieces() > 1 && portion(task, 1).pieces() > 1);
        assertEachPairOfWritersMeetsOnce(last);
    }

    @Test
    void shufflesASplitJoinAgainToGroupByItsKey() {
        List<Stage> stages = stages(
                "SELECT ticket, max(price + day) FROM sales JOIN tickets USING (ticket) GROUP BY ticket",
                stage -> stage.contains("sales"));

        assertThat(stages.getLast().description()).isEqualTo("stage 3, final aggregate -> result");
    }

    @Test
    void takesTheRepeatsOutOfASkewedSideThatOnlyFilters() {
        List<Stage> stages =
                stages("SELECT * FROM sales ANTI JOIN tickets USING (ticket)", stage -> stage.contains("tickets"));

        assertThat(stages)
                .extracting(Stage::description)
                .endsWith("pieces of stage 1, aggregate -> hash partitions", "stage 2, stage 3, anti join -> result");
    }

    @ParameterizedTest
    @CsvSource({"JOIN, true", "LEFT JOIN, false", "ANTI JOIN, false"})
    void siftsByTheKeysOfASideThatIsTooWideToBroadcast(String join, boolean sifted) {
        StagePlanner planner = Shop.stages("SELECT * FROM sales " + join + " tickets USING (ticket)");
        List<Stage> stages = run(planner, 100_000, _ -> false);

        assertThat(stages.stream()
                        .anyMatch(stage ->
                                stage.description().equals("scan sales, all of stage 2, semi join -> hash partitions")))
                .isEqualTo(sifted);
    }

    private static void assertEachPairOfWritersMeetsOnce(Stage join) {
        for (int partition = 0; partition < 8; partition++) {
            for (int pair = 0; pair < 16; pair++) {
                assertThat(meetings(join, partition, pair / 4, pair % 4)).isOne();
            }
        }
    }

    private static long meetings(Stage join, int partition, int leftWriter, int rightWriter) {
        return join.tasks().stream()
                .filter(task -> reads(portion(task, 0), partition, leftWriter)
                        && reads(portion(task, 1), partition, rightWriter))
                .count();
    }

    private static boolean reads(Portion.Partitions portion, int partition, int writer) {
        return portion.from() <= partition && partition < portion.to() && portion.includes(writer);
    }

    private static Portion.Partitions portion(Slice task, int input) {
        return (Portion.Partitions) task.portions().get(input);
    }

    private static List<Stage> stages(String sql, Predicate<String> skewed) {
        return run(Shop.stages(sql), 20_000_000, skewed);
    }

    /** Each stage writes so many rows and 20 MiB to a partition, but a skewed one writes 1 GiB to one of them. */
    private static List<Stage> run(StagePlanner planner, long rows, Predicate<String> skewed) {
        List<Stage> stages = new ArrayList<>(planner.start(List.of(Optional.of(new Output.Result("result")))));
        for (int i = 0; i < stages.size(); i++) {
            Stage stage = stages.get(i);
            if (stage.fragment().output() instanceof Output.Shuffle shuffle) {
                List<Product.PartitionSize> sizes = IntStream.range(0, shuffle.partitions())
                        .mapToObj(partition -> partition == HOT && skewed.test(stage.description()) ? 1024 : 20)
                        .map(mebibytes -> new Product.PartitionSize(1, DataSize.ofMebibytes(mebibytes)))
                        .toList();
                stages.addAll(planner.finished(stage.id(), new Product(rows, sizes, List.of(), List.of())));
            }
        }
        return stages;
    }
}
