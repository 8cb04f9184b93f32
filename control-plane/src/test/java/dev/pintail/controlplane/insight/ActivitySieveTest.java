package dev.pintail.controlplane.insight;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.protocol.task.Activity;
import dev.pintail.protocol.type.DataSize;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ActivitySieveTest {
    private final ActivitySieve sieve = new ActivitySieve();

    @Test
    void lateInALargeJobOnlyTheSlowAndTheFailedPass() {
        assertThat(IntStream.range(0, 50_000).filter(_ -> sieve.admit(activity(10, null))))
                .hasSize(ActivitySieve.FIRST);
        assertThat(sieve.admit(activity(11, null))).isTrue();
        assertThat(sieve.admit(activity(1, "SlowDown"))).isTrue();
    }

    @Test
    void evenThoseAreBounded() {
        assertThat(IntStream.range(0, 50_000).filter(millis -> sieve.admit(activity(millis, "SlowDown"))))
                .hasSize(ActivitySieve.FIRST + ActivitySieve.MOST_FAILED + ActivitySieve.MOST_SLOW);
    }

    private static Activity activity(int millis, String error) {
        return new Activity("S3 GetObject", "k", Instant.EPOCH, Duration.ofMillis(millis), DataSize.ZERO, error);
    }
}
