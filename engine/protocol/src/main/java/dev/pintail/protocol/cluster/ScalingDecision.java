package dev.pintail.protocol.cluster;

import dev.pintail.protocol.task.ExecutorSize;
import java.time.Instant;

/** One change to the set of executors, with its reason in plain words. */
public record ScalingDecision(Instant time, Action action, String executor, ExecutorSize size, String reason) {
    /** What was done with the executor or, if it was lost, what befell it. */
    public enum Action {
        START,
        DRAIN,
        STOP,
        LOST
    }
}
