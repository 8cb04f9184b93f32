package dev.pintail.e2e.chaos;

import dev.pintail.sdk.DataFrame;
import dev.pintail.sdk.Pair;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/** The code that executors run. It needs nothing but the SDK. */
final class Lambdas {
    private static final Duration PAUSE = Duration.ofMillis(100);

    private Lambdas() {}

    /** Its tasks pause, so that faults find them running. */
    static Map<Long, Long> sumsByRemainder(DataFrame ids, int divisor) {
        return ids.as(Long.class)
                .mapPartitions(rows -> {
                    LockSupport.parkNanos(PAUSE.toNanos());
                    return rows;
                })
                .mapToPair(id -> Pair.of(id % divisor, id))
                .reduceByKey(Long::sum, 4)
                .collectAsMap();
    }
}
