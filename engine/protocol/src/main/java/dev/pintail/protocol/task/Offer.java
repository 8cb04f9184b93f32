package dev.pintail.protocol.task;

/** A size of executor that a job may have, and how many of that size at most. */
public record Offer(int executors, ExecutorSize size) {
    public static final Offer LEAST = new Offer(1, new ExecutorSize(1, MemoryLayout.SMALLEST_EXECUTOR));
}
