package dev.pintail.scheduler;

import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.task.AttemptId;
import dev.pintail.protocol.task.Metrics;
import dev.pintail.protocol.task.Tally;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The attempt whose output counts for its task, and what it produced. */
record Winner(
        AttemptId id,
        String executor,
        String address,
        Grant grant,
        long rows,
        PartitionSizes sizes,
        List<List<@Nullable String>> answer,
        List<Product.WrittenFile> files,
        Map<String, Tally> accumulators) {
    static Winner of(Attempt attempt, Product product, Metrics metrics) {
        return new Winner(
                attempt.id(),
                attempt.executor().id(),
                attempt.executor().address(),
                attempt.grant(),
                product.rows(),
                PartitionSizes.of(product.partitions()),
                product.answer(),
                product.files(),
                metrics.accumulators());
    }

    /** If not, nothing is lost when its executor exits: answers are here, and files are in storage. */
    boolean holdsShuffleRows() {
        return sizes.totalRows() > 0;
    }
}
