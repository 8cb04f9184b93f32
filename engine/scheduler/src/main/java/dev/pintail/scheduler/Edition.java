package dev.pintail.scheduler;

import dev.pintail.protocol.stage.Stage;
import dev.pintail.protocol.task.AttemptId;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Names the rows of a stage's output with a hash, which changes whenever they may have. So what was made from them can
 * be checked at any time, and by any scheduler, with no record of what happened in between. A lost output keeps its
 * name until it is made again.
 */
final class Edition {
    private final boolean repeatable;
    private final long[] byTask;
    private long attempts;
    private long basis;

    Edition(Stage stage) {
        this.repeatable = stage.repeatable();
        this.byTask = new long[stage.tasks().size()];
    }

    static long combine(long hash, long value) {
        return new SplittableRandom(new SplittableRandom(hash).nextLong() + value).nextLong();
    }

    /** The rows, in whatever order. Those of a repeatable stage follow from its inputs alone. */
    long rows() {
        return repeatable ? basis : attempts;
    }

    /** The rows in their order, which no second attempt is sure to keep. */
    long rowsInOrder() {
        return attempts;
    }

    /** What the stage's inputs were when its winners read them. */
    long basis() {
        return basis;
    }

    void baseOn(long inputs) {
        basis = inputs;
    }

    void won(AttemptId attempt) {
        set(attempt.task(), combine(combine(attempt.stage(), attempt.task()), attempt.attempt()));
    }

    void forgetUnless(IntPredicate task) {
        IntStream.range(0, byTask.length).filter(task.negate()).forEach(each -> set(each, 0));
    }

    private void set(int task, long hash) {
        attempts += hash - byTask[task];
        byTask[task] = hash;
    }
}
