package dev.pintail.scheduler;

import dev.pintail.protocol.job.AttemptStatus;
import dev.pintail.protocol.stage.Product;

/**
 * A task's winning attempt, with all that another scheduler needs to take it for its own.
 *
 * @param basis names the rows that it was made from
 */
public record Win(AttemptStatus attempt, Product product, long basis) {
    /** Whether it is of use only with its shuffle output. */
    public boolean hasShuffle() {
        return product.rows() > 0 && !product.partitions().isEmpty();
    }
}
