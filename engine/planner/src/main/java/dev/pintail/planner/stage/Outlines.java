package dev.pintail.planner.stage;

import dev.pintail.planner.algebra.Leaf;
import dev.pintail.planner.algebra.Origins;
import dev.pintail.planner.algebra.TableRead;
import dev.pintail.protocol.stage.Outline;
import dev.pintail.protocol.stage.Portion;
import dev.pintail.protocol.stage.Slice;
import dev.pintail.protocol.stage.TableInput;
import dev.pintail.protocol.table.Split;
import dev.pintail.protocol.type.DataSize;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;

/** Says where a stage came from, and what its tasks are given to read. */
final class Outlines {
    private Outlines() {}

    /** Takes the fragment's inputs in the order of each task's portions. */
    static Outline of(RelNode plan, List<? extends Leaf> inputs, List<Slice> tasks) {
        List<TableInput> tables = new ArrayList<>();
        long[] bytes = new long[tasks.size()];
        for (int input = 0; input < inputs.size(); input++) {
            List<Split> splits = new ArrayList<>();
            for (int task = 0; task < tasks.size(); task++) {
                Portion portion = tasks.get(task).portions().get(input);
                bytes[task] += size(inputs.get(input), portion).bytes();
                splits.addAll(portion instanceof Portion.Splits(List<Split> own) ? own : List.of());
            }
            if (inputs.get(input) instanceof TableRead read) {
                tables.add(table(read.name(), splits));
            }
        }
        return new Outline(
                Origins.in(plan),
                tables,
                Arrays.stream(bytes).mapToObj(DataSize::new).toList());
    }

    private static DataSize size(Leaf input, Portion portion) {
        return sum(
                switch (portion) {
                    case Portion.Splits(List<Split> splits) -> splits.stream().map(Split::size);
                    case Portion.Partitions range ->
                        ((StageRead) input)
                                .source().partitions().subList(range.from(), range.to()).stream()
                                        .map(size -> size.times(1.0 / range.pieces()));
                    case Portion.Derived() -> Stream.empty();
                });
    }

    private static TableInput table(String name, List<Split> splits) {
        Map<String, DataSize> files = new HashMap<>();
        // Generated rows are in no file.
        splits.stream()
                .filter(split -> !split.location().isEmpty())
                .forEach(split -> files.put(split.location(), split.fileSize()));
        DataSize median = files.values().stream()
                .sorted()
                .skip(files.size() / 2)
                .findFirst()
                .orElse(DataSize.ZERO);
        return new TableInput(name, files.size(), sum(splits.stream().map(Split::size)), median);
    }

    private static DataSize sum(Stream<DataSize> sizes) {
        return sizes.reduce(DataSize.ZERO, DataSize::plus);
    }
}
