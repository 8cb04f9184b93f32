package dev.pintail.sdk.batch;

import java.util.List;

/** Some rows, by column. */
public record Batch(int rows, List<Vector> columns) {}
