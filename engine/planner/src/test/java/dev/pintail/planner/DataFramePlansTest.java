package dev.pintail.planner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.protocol.code.Artifact;
import dev.pintail.protocol.code.Code;
import dev.pintail.protocol.dag.Dag;
import dev.pintail.protocol.dag.Expression;
import dev.pintail.protocol.dag.Node;
import dev.pintail.protocol.dag.Operator;
import dev.pintail.protocol.dag.Sink;
import dev.pintail.protocol.error.Origin;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Portion;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.stage.Stage;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.Primitive;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Plans for the parts of a DAG that only the SDK builds. */
class DataFramePlansTest {
    private static final Code CODE = new Code(new Artifact("0".repeat(64)), List.of(), "map");
    private static final List<Field> ONE_NUMBER = List.of(new Field("n", Primitive.BIGINT));

    private final List<Node> nodes = new ArrayList<>();

    @Test
    void runsUsersCodeOnceBelowASort() {
        int mapped = add(new Operator.JavaStep(sql("SELECT price FROM sales"), CODE, ONE_NUMBER));
        int sorted =
                add(new Operator.Sort(mapped, List.of(new Operator.SortKey(new Expression.Ordinal(1), false, null))));

        assertThat(stages(new Sink.Collect(sorted)))
                .extracting(Stage::description)
                .containsExactly(
                        "scan sales, map -> held",
                        "stage 1 -> sample for sorting",
                        "stage 1 -> range partitions",
                        "stage 3, sort -> result");
    }

    @Test
    void givesEachPartitionThatWasAskedForATask() {
        int spread = add(new Operator.Repartition(sql("SELECT store FROM stores"), 7, List.of()));
        int mapped = add(new Operator.JavaStep(spread, CODE, ONE_NUMBER));

        assertThat(stages(new Sink.Collect(mapped)).getLast().tasks())
                .map(task -> task.portions().getFirst())
                .containsExactlyElementsOf(IntStream.range(0, 7)
                        .mapToObj(i -> new Portion.Partitions(i, i + 1))
                        .toList());
    }

    @Test
    void coalescesWithoutAnExchange() {
        int merged = add(new Operator.Coalesce(sql("SELECT price FROM sales"), 1));

        assertThat(stages(new Sink.Collect(merged)))
                .singleElement()
                .satisfies(stage -> assertThat(stage.tasks()).hasSize(1));
    }

    @Test
    void computesWhatTwoOutputsShareOnce() {
        int cheap = sql("SELECT item FROM sales WHERE price < 10");
        Sink write = new Sink.Write(cheap, "out", "parquet", Map.of(), Sink.Mode.REFUSE, List.of());

        assertThat(stages(write, new Sink.Collect(add(new Operator.Distinct(cheap)))))
                .filteredOn(stage -> stage.description().contains("scan sales"))
                .hasSize(1);
    }

    @Test
    void tellsTheSidesOfASelfJoinApart() {
        int all = sql("SELECT store FROM stores");
        int some = add(new Operator.Filter(all, new Expression.Literal(Primitive.BOOLEAN, "true")));
        int both = add(new Operator.Join(all, some, Operator.JoinType.INNER, null, List.of(), false));
        int twice = add(new Operator.Join(all, all, Operator.JoinType.INNER, null, List.of(), false));
        List<Expression> store = List.of(new Expression.NodeColumn(all, 0, "store"));
        Sink clear = new Sink.Collect(add(new Operator.Select(both, store, List.of(), null)));
        Sink unclear = new Sink.Collect(add(new Operator.Select(twice, store, List.of(), null)));

        assertThat(stages(clear).getLast().fragment().schema()).containsExactly(new Field("store", Primitive.BIGINT));
        assertThatThrownBy(() -> stages(unclear)).hasMessageContaining("both sides of a self-join");
    }

    private int sql(String query) {
        return add(new Operator.Sql(query, List.of(), Map.of(), Map.of()));
    }

    private int add(Operator operator) {
        nodes.add(new Node(nodes.size(), operator, new Origin("App.java", nodes.size() + 1, 0)));
        return nodes.size() - 1;
    }

    /** Every stage, if each writes 100 MiB to each partition. */
    private List<Stage> stages(Sink... sinks) {
        StagePlanner planner =
                ((Plan.Query) Shop.plan(Shop.request(new Dag(Dag.VERSION, nodes, List.of(sinks))))).stages();
        List<Stage> stages = new ArrayList<>(planner.start(Stream.of(sinks)
                .map(sink -> Optional.<Output>of(new Output.Result(sink.toString())))
                .toList()));
        for (int i = 0; i < stages.size(); i++) {
            int partitions =
                    stages.get(i).fragment().output() instanceof Output.Shuffle shuffle ? shuffle.partitions() : 0;
            List<Product.PartitionSize> sizes =
                    Collections.nCopies(partitions, new Product.PartitionSize(1000, DataSize.ofMebibytes(100)));
            stages.addAll(
                    planner.finished(stages.get(i).id(), new Product(1000L * partitions, sizes, List.of(), List.of())));
        }
        return stages;
    }
}
