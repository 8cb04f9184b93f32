package dev.pintail.benchmarks.engine;

import dev.pintail.e2e.answers.Answer;
import dev.pintail.protocol.task.Metrics;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One run of one query.
 *
 * @param metrics for Pintail, what its job cost
 * @param coverage for Comet, how much of the plan it ran
 */
public record Measurement(
        Answer answer,
        Duration time,
        @Nullable Metrics metrics,
        @Nullable Coverage coverage) {
    /** Times the work. */
    public static Measurement of(Supplier<Answer> work) {
        long start = System.nanoTime();
        Answer answer = work.get();
        return new Measurement(answer, Duration.ofNanos(System.nanoTime() - start), null, null);
    }

    public Measurement with(Answer other) {
        return new Measurement(other, time, metrics, coverage);
    }

    /** How many of a plan's operators ran as native code. */
    public record Coverage(int nativeOperators, int operators) {}
}
