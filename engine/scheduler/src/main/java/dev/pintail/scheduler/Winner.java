package dev.pintail.scheduler;

import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.job.AttemptStatus;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.task.AttemptId;
import dev.pintail.protocol.task.Metrics;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The attempt whose output counts for its task, and what it produced.
 *
 * @param spooled the address of its shuffle output in storage, once it has been handed over
 */
record Winner(
        Attempt attempt,
        Instant ended,
        Metrics metrics,
        long rows,
        PartitionSizes sizes,
        List<List<@Nullable String>> answer,
        List<Product.WrittenFile> files,
        @Nullable String spooled) {
    static Winner of(Attempt attempt, Instant ended, Product product, Metrics metrics) {
        return new Winner(
                attempt,
                ended,
                metrics,
                product.rows(),
                PartitionSizes.of(product.partitions()),
                product.answer(),
                product.files(),
                null);
    }

    AttemptId id() {
        return attempt.id();
    }

    String address() {
        return spooled == null ? attempt.executor().address() : spooled;
    }

    /** The executor without which its output is lost. Answers are here, and files are in storage. */
    Optional<Executor> holder() {
        return spooled == null && sizes.totalRows() > 0 ? Optional.of(attempt.executor()) : Optional.empty();
    }

    Winner spooledAt(String address) {
        return new Winner(attempt, ended, metrics, rows, sizes, answer, files, address);
    }

    AttemptStatus discarded(Failure reason) {
        return attempt.status(ended, rows, metrics, List.of(), reason);
    }
}
