package dev.pintail.benchmarks.cluster;

import dev.pintail.sdk.Pair;
import dev.pintail.sdk.Session;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The kinds of job in the mix. Each checks its own answer. */
enum Kind {
    /** Needs next to nothing. */
    QUERY {
        @Override
        void run(Session session, int size) {
            long rows = 1_000_000L * size;
            expect(rows / 4, session.range(rows).where("id % 4 = 0").count());
        }
    },

    /** Lambdas and a shuffle. */
    PIPELINE {
        @Override
        void run(Session session, int size) {
            int rows = 100_000 * size;
            expect(
                    rows,
                    session.parallelize(IntStream.range(0, size).boxed().toList(), 2)
                            .flatMap(part -> IntStream.range(0, rows / size).iterator())
                            .mapToPair(number -> Pair.of(number % 1000, 1L))
                            .reduceByKey(Long::sum)
                            .values()
                            .reduce(Long::sum));
        }
    },

    /** A lambda that holds more than the heap of the smallest class. */
    HUNGRY {
        @Override
        void run(Session session, int size) {
            expect(
                    HELD_MEBIBYTES,
                    session.parallelize(List.of(HELD_MEBIBYTES), 1)
                            .map(count -> Stream.generate(() -> new byte[1 << 20])
                                    .limit(count)
                                    .toList()
                                    .size())
                            .first());
        }
    };

    static final int LARGEST_SIZE = 10;

    private static final int HELD_MEBIBYTES = 600;

    /** Takes a size from 1 to {@link #LARGEST_SIZE}. */
    abstract void run(Session session, int size);

    private static void expect(long expected, long answer) {
        if (answer != expected) {
            throw new IllegalStateException("A job answered " + answer + " instead of " + expected);
        }
    }
}
