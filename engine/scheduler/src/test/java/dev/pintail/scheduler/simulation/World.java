package dev.pintail.scheduler.simulation;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import java.util.SplittableRandom;

/** A fake clock, the things that are due on it, and luck. A seed always gives the same run. */
final class World {
    private record Step(Instant at, long order, Runnable action) {}

    private final Random random;
    private final double badLuck;
    private final Queue<Step> steps =
            new PriorityQueue<>(Comparator.comparing(Step::at).thenComparing(Step::order));
    private Instant now = Instant.EPOCH;
    private long planned;

    /** Bad luck scales the chance of every mishap. */
    World(long seed, double badLuck) {
        this.random = new Random(new SplittableRandom(seed).nextLong());
        this.badLuck = badLuck;
    }

    /** An assertion that costs nothing while it holds. */
    static void require(boolean condition, String rule, Object subject) {
        if (!condition) {
            throw new AssertionError(rule + ": " + subject);
        }
    }

    Instant now() {
        return now;
    }

    boolean isLucky() {
        return badLuck == 0;
    }

    boolean mishap(double chance) {
        return random.nextDouble() < chance * badLuck;
    }

    boolean oneIn(int cases) {
        return random.nextInt(cases) == 0;
    }

    int between(int least, int most) {
        return random.nextInt(least, most + 1);
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    Instant within(Duration limit) {
        return now.plusMillis(random.nextLong(limit.toMillis()));
    }

    void at(Instant time, Runnable action) {
        steps.add(new Step(time, planned++, action));
    }

    void within(Duration limit, Runnable action) {
        at(within(limit), action);
    }

    void soon(Runnable action) {
        within(Duration.ofMillis(300), action);
    }

    /** Takes the next step, or wakes a scheduler if its deadline comes first. Returns false if there is neither. */
    boolean advance(Optional<Instant> deadline, Runnable wake) {
        Step step = deadline.isPresent()
                        && (steps.isEmpty()
                                || deadline.get().isBefore(steps.peek().at()))
                ? new Step(deadline.get(), 0, wake)
                : steps.poll();
        if (step != null) {
            now = step.at();
            step.action().run();
        }
        return step != null;
    }
}
