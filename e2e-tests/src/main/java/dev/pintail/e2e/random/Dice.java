package dev.pintail.e2e.random;

import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Seeded choices. The algorithm of {@link Random} is specified, so a seed means the same on every JVM. */
final class Dice {
    /** Spreads neighbouring seeds, whose first draws would otherwise be alike. */
    private static final long SPREAD = 0x9E3779B97F4A7C15L;

    private final Random random;

    Dice(long seed) {
        this.random = new Random(seed * SPREAD);
    }

    /** Both ends are included. */
    int between(int least, int most) {
        return least + random.nextInt(most - least + 1);
    }

    boolean oneIn(int odds) {
        return random.nextInt(odds) == 0;
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    String pick(String... choices) {
        return pick(List.of(choices));
    }

    <T> List<T> some(int least, int most, Supplier<T> maker) {
        return Stream.generate(maker).limit(between(least, most)).toList();
    }
}
