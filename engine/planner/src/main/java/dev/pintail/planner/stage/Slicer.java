package dev.pintail.planner.stage;

import dev.pintail.planner.algebra.Arranged;
import dev.pintail.planner.algebra.Relations;
import dev.pintail.planner.algebra.TableRead;
import dev.pintail.planner.kernel.JavaInput;
import dev.pintail.planner.kernel.KernelQuery;
import dev.pintail.protocol.stage.Portion;
import dev.pintail.protocol.stage.Slice;
import dev.pintail.protocol.table.ColumnRange;
import dev.pintail.protocol.table.Split;
import dev.pintail.protocol.type.DataSize;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;

/** Divides a fragment's inputs among tasks. */
final class Slicer {
    private final KernelQuery query;
    private final Map<Integer, List<Split>> splits = new HashMap<>();

    /** The sizes of the partitions of all divided shuffles together. They are cut alike, so that keys meet. */
    private final List<DataSize> partitions = new ArrayList<>();

    /** The partitions that users can see, each of which has a task to itself; zero if there are none. */
    private int visiblePartitions;

    private final int mostTasks;

    Slicer(KernelQuery query, RelNode plan) {
        this.mostTasks = Relations.tree(plan).stream()
                .mapToInt(node -> node instanceof Arranged arranged
                                && arranged.arrangement() instanceof Arranged.Coalesce(int most)
                        ? most
                        : Integer.MAX_VALUE)
                .min()
                .orElseThrow();
        this.query = query;
        for (int i = 0; i < query.inputs().size(); i++) {
            if (query.inputs().get(i) instanceof TableRead read) {
                List<ColumnRange> ranges = query.ranges().get(i).stream()
                        .map(bound -> new ColumnRange(read.columns().get(bound.column()), bound.range()))
                        .toList();
                List<Split> parts = read.table().splits(ranges);
                splits.put(i, parts);
                visiblePartitions = Math.max(visiblePartitions, read.table().partitioned() ? parts.size() : 0);
            } else if (query.inputs().get(i) instanceof StageRead read && read.share() != StageRead.Share.WHOLE) {
                addPartitions(read.source().partitions());
                visiblePartitions = Math.max(
                        visiblePartitions,
                        read.share() == StageRead.Share.ONE
                                ? read.source().partitions().size()
                                : 0);
            }
        }
    }

    private void addPartitions(List<DataSize> sizes) {
        for (int i = 0; i < sizes.size(); i++) {
            if (i == partitions.size()) {
                partitions.add(DataSize.ZERO);
            }
            partitions.set(i, partitions.get(i).plus(sizes.get(i)));
        }
    }

    /** As many tasks as the data calls for and can be cut into. */
    int tasksWanted(Sizing sizing) {
        DataSize stored =
                splits.values().stream().flatMap(List::stream).map(Split::size).reduce(DataSize.ZERO, DataSize::plus);
        int mostSplits = splits.values().stream().mapToInt(List::size).max().orElse(0);
        int forTables = Math.min(mostSplits, sizing.tasksToScan(stored));
        int forShuffles = Math.min(
                partitions.size(), sizing.tasksToRead(partitions.stream().reduce(DataSize.ZERO, DataSize::plus)));
        return Math.clamp(visiblePartitions > 0 ? visiblePartitions : Math.max(forTables, forShuffles), 1, mostTasks);
    }

    List<Slice> slices(int tasks) {
        int[] partitionCuts = cuts(partitions, tasks);
        List<List<Portion>> portions =
                Stream.<List<Portion>>generate(ArrayList::new).limit(tasks).toList();
        for (int i = 0; i < query.inputs().size(); i++) {
            List<Split> parts = splits.getOrDefault(i, List.of());
            int[] splitCuts = cuts(parts.stream().map(Split::size).toList(), tasks);
            for (int task = 0; task < tasks; task++) {
                portions.get(task)
                        .add(
                                switch (query.inputs().get(i)) {
                                    case StageRead read ->
                                        partitions(read, partitionCuts[task], partitionCuts[task + 1]);
                                    case JavaInput _ -> new Portion.Derived();
                                    default ->
                                        new Portion.Splits(
                                                List.copyOf(parts.subList(splitCuts[task], splitCuts[task + 1])));
                                });
            }
        }
        return portions.stream().map(Slice::new).toList();
    }

    private static Portion partitions(StageRead read, int from, int to) {
        int count = read.source().partitions().size();
        return read.share() == StageRead.Share.WHOLE
                ? new Portion.Partitions(0, count)
                : new Portion.Partitions(Math.min(from, count), Math.min(to, count));
    }

    /** Where each of so many runs of about equal size starts, and then where the last one ends. */
    static int[] cuts(List<DataSize> sizes, int runs) {
        if (sizes.size() <= runs) {
            return IntStream.rangeClosed(0, runs)
                    .map(run -> Math.min(run, sizes.size()))
                    .toArray();
        }
        // Counting each item as at least a byte spreads empty ones too.
        double left = sizes.stream().mapToDouble(size -> size.bytes() + 1.0).sum();
        int[] cuts = new int[runs + 1];
        int next = 0;
        for (int run = 0; run < runs; run++) {
            double wanted = left / (runs - run);
            double taken = 0;
            while (next < sizes.size()
                    && (taken == 0 || taken + (sizes.get(next).bytes() + 1.0) / 2 <= wanted)) {
                taken += sizes.get(next++).bytes() + 1.0;
            }
            left -= taken;
            cuts[run + 1] = next;
        }
        cuts[runs] = sizes.size();
        return cuts;
    }
}
