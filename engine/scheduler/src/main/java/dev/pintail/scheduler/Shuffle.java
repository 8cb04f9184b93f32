package dev.pintail.scheduler;

import dev.pintail.protocol.stage.Portion;
import dev.pintail.protocol.task.ToExecutor;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Where the shuffle output of a finished stage is. A stage with another kind of output has no partitions. */
final class Shuffle {
    private final int stage;
    private final int partitions;
    private final List<Winner> outputs;
    private final Map<String, PartitionSizes> byHolder;

    Shuffle(int stage, int partitions, Collection<Winner> winners) {
        this.stage = stage;
        this.partitions = partitions;
        this.outputs = winners.stream().filter(Winner::holdsShuffleRows).toList();
        this.byHolder =
                outputs.stream().collect(Collectors.toMap(Winner::executor, Winner::sizes, PartitionSizes::plus));
    }

    int stage() {
        return stage;
    }

    boolean has(Portion.Partitions range) {
        return 0 <= range.from() && range.from() <= range.to() && range.to() <= partitions;
    }

    boolean isHeldBy(Executor executor) {
        return byHolder.containsKey(executor.id());
    }

    /** The outputs that have rows in the range, in task order. */
    List<ToExecutor.Upstream> upstream(int input, Portion.Partitions range) {
        return outputs.stream()
                .filter(output -> output.sizes().rows(range) > 0)
                .map(output -> new ToExecutor.Upstream(
                        input, output.id(), output.address(), output.sizes().rows(range)))
                .toList();
    }

    void addBytesByHolder(Portion.Partitions range, Map<String, Long> bytes) {
        byHolder.forEach((holder, sizes) -> bytes.merge(holder, sizes.bytes(range), Long::sum));
    }
}
