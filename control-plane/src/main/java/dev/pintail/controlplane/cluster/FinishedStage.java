package dev.pintail.controlplane.cluster;

import dev.pintail.protocol.stage.Product;

/** A stage whose tasks have all succeeded, with the sum of their winning attempts' products, in task order. */
public record FinishedStage(int id, Product product) {}
