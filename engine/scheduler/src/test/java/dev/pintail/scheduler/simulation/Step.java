package dev.pintail.scheduler.simulation;

import dev.pintail.protocol.stage.Demand;
import dev.pintail.protocol.stage.Fragment;
import dev.pintail.protocol.stage.Outline;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Stage;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.scheduler.Stages;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A stage of a made-up job, whatever id it gets under one leader.
 *
 * @param name unique, and what its tasks have for SQL
 * @param goesByOrder whether the order of its input decides its rows
 */
record Step(
        String name,
        List<Step> sources,
        int tasks,
        Output output,
        boolean repeatable,
        boolean goesByOrder,
        Demand demand) {
    static final int PARTITIONS = 4;
    private static final int ENOUGH_TO_LINE_UP = 36;

    /** A few stages that read one another, of which the last and perhaps others write files. */
    static List<Step> plan(String job, World world) {
        List<Step> steps = new ArrayList<>();
        for (int left = world.between(0, 6); left > 0; left--) {
            List<Step> sources = steps.stream()
                    .filter(step -> step.output() instanceof Output.Shuffle && world.oneIn(2))
                    .toList();
            Output output = left == 1 || world.oneIn(5)
                    ? new Output.DataFiles("folder", "parquet", Map.of())
                    : new Output.Shuffle(PARTITIONS);
            boolean repeatable = world.oneIn(2);
            Demand demand = new Demand(
                    world.oneIn(6) ? 99 : 1,
                    DataSize.parse(world.pick(List.of("1m", "1m", "1m", "1m", "400m", "2g", "40g"))),
                    DataSize.ZERO);
            steps.add(new Step(
                    job + "/" + steps.size(),
                    sources,
                    sources.isEmpty() && world.oneIn(25)
                            ? ENOUGH_TO_LINE_UP
                            : world.between(1, sources.isEmpty() ? 8 : PARTITIONS),
                    output,
                    repeatable,
                    !repeatable && world.oneIn(3),
                    demand));
        }
        return steps;
    }

    /** The rows that a task puts in a partition, whichever attempt at it wins. */
    static long rows(int task, int partition) {
        return (task + partition) % 3;
    }

    long rowsIn(int partition) {
        return IntStream.range(0, tasks)
                .mapToLong(task -> rows(task, partition))
                .sum();
    }

    Stage stage(int id, List<Integer> sourceIds) {
        Stage plain =
                sources.isEmpty() ? Stages.scan(id, "table", tasks, output) : Stages.read(id, sourceIds, tasks, output);
        Fragment fragment = new Fragment(name, plain.fragment().inputs(), List.of(), output, goesByOrder);
        return new Stage(id, name, fragment, plain.tasks(), demand, repeatable, Outline.NONE);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Step step && name.equals(step.name);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }
}
