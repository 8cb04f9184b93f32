package dev.pintail.planner.estimate;

/** A leaf that knows its own size. */
public interface Measured {
    Estimate estimate();
}
