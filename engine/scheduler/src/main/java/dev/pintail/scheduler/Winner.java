package dev.pintail.scheduler;

import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.job.AttemptStatus;
import dev.pintail.protocol.stage.PartitionSizes;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.task.AttemptId;
import dev.pintail.protocol.task.Metrics;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The attempt whose output counts for its task, and what it produced.
 *
 * @param holder the executor without which its output is lost. Answers are here, and files are in storage
 * @param address where its shuffle output is, if it has any
 */
record Winner(
        AttemptStatus attempt,
        PartitionSizes sizes,
        List<List<@Nullable String>> answer,
        List<Product.WrittenFile> files,
        Optional<Executor> holder,
        String address) {
    static Winner of(Win win, Executor executor) {
        return of(win, Optional.of(executor).filter(_ -> win.hasShuffle()), executor.address());
    }

    static Winner of(Legacy legacy) {
        return of(legacy.win(), Optional.empty(), legacy.spooled().orElse(""));
    }

    AttemptId id() {
        return attempt.id();
    }

    long rows() {
        return attempt.rows();
    }

    Metrics metrics() {
        return attempt.metrics();
    }

    Winner spooledAt(String spool) {
        return new Winner(attempt, sizes, answer, files, Optional.empty(), spool);
    }

    AttemptStatus discarded(Failure reason) {
        return new AttemptStatus(
                id(),
                attempt.executor(),
                attempt.cores(),
                attempt.memory(),
                attempt.started(),
                attempt.ended(),
                rows(),
                metrics(),
                List.of(),
                reason);
    }

    private static Winner of(Win win, Optional<Executor> holder, String address) {
        Product product = win.product();
        return new Winner(win.attempt(), product.partitions(), product.answer(), product.files(), holder, address);
    }
}
