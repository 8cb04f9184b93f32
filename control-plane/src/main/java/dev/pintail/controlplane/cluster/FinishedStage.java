package dev.pintail.controlplane.cluster;

import dev.pintail.protocol.stage.Demand;
import dev.pintail.protocol.stage.Product;

/**
 * A stage whose tasks have all succeeded.
 *
 * @param product the sum of their winning attempts' products, in task order
 * @param demand the stage's own, raised if its tasks ran out of memory
 */
public record FinishedStage(int id, Product product, Demand demand) {}
