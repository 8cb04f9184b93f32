package dev.pintail.scheduler;

import dev.pintail.protocol.stage.Demand;
import dev.pintail.protocol.stage.Fragment;
import dev.pintail.protocol.stage.Input;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Portion;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.stage.Slice;
import dev.pintail.protocol.stage.Stage;
import dev.pintail.protocol.table.Scan;
import dev.pintail.protocol.table.Split;
import dev.pintail.protocol.task.Metrics;
import dev.pintail.protocol.task.Tally;
import dev.pintail.protocol.type.DataSize;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Stages and products for tests. */
public final class Stages {
    private Stages() {}

    /** Each task reads a split of its own of the table. */
    public static Stage scan(int id, String table, int tasks, Output output) {
        Input input = new Input.FromTable(new Scan("parquet", Map.of(), List.of(), List.of()));
        List<Slice> slices = IntStream.range(0, tasks)
                .mapToObj(task -> new Split(table, "v1", new DataSize(1000), task, task + 1, new DataSize(10)))
                .map(split -> new Slice(List.of(new Portion.Splits(List.of(split)))))
                .toList();
        return new Stage(id, "scan " + table, fragment(List.of(input), output), slices, Demand.LEAST);
    }

    /** Each task reads the partition of its own number, of every source. */
    public static Stage read(int id, List<Integer> sources, int tasks, Output output) {
        List<Input> inputs = sources.stream()
                .<Input>map(source -> new Input.FromStage(source, List.of()))
                .toList();
        List<Slice> slices = IntStream.range(0, tasks)
                .mapToObj(
                        task -> new Slice(Collections.nCopies(sources.size(), new Portion.Partitions(task, task + 1))))
                .toList();
        return new Stage(id, "join", fragment(inputs, output), slices, Demand.LEAST);
    }

    static Stage withCores(Stage stage, int cores) {
        return stage.withDemand(new Demand(cores, DataSize.ZERO, DataSize.ZERO));
    }

    static Stage repeatable(Stage stage) {
        return new Stage(
                stage.id(),
                stage.description(),
                stage.fragment(),
                stage.tasks(),
                stage.demand(),
                true,
                stage.outline());
    }

    static Stage withMemory(Stage stage, String memory) {
        return stage.withDemand(stage.demand().atLeast(DataSize.parse(memory)));
    }

    /** A shuffle with these rows in its partitions, of eight bytes each. */
    public static Product shuffled(long... rows) {
        List<Product.PartitionSize> partitions = LongStream.of(rows)
                .mapToObj(count -> new Product.PartitionSize(count, new DataSize(8 * count)))
                .toList();
        return new Product(LongStream.of(rows).sum(), partitions, List.of(), List.of());
    }

    /** One row and one file, both named by the text. */
    public static Product answered(String text) {
        return new Product(1, List.of(), List.of(List.of(text)), List.of(new Product.WrittenFile(text, DataSize.ZERO)));
    }

    /** A millisecond of work that adds the task's own number to the accumulator {@code tasks}. */
    public static Metrics tallied(int task) {
        return new Metrics(
                Duration.ofMillis(1),
                DataSize.ZERO,
                DataSize.ZERO,
                DataSize.ZERO,
                DataSize.ZERO,
                DataSize.ZERO,
                Map.of("tasks", new Tally(1, task, 0)));
    }

    private static Fragment fragment(List<Input> inputs, Output output) {
        return new Fragment("SELECT 1", inputs, List.of(), output, false);
    }
}
