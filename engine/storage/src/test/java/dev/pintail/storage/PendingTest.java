package dev.pintail.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class PendingTest {
    @Test
    void workOverlapsIsDoneOnceAndFailsOnlyWhoeverAsks() {
        CountDownLatch started = new CountDownLatch(1);
        AtomicInteger runs = new AtomicInteger();
        PintailException missing = new PintailException(ErrorCode.PATH_NOT_FOUND, "It is not there");
        Pending<Boolean> waiting =
                new Pending<>(() -> Uninterruptibles.awaitUninterruptibly(started, Duration.ofMinutes(1)));
        Pending<Boolean> failing = new Pending<>(() -> {
            runs.incrementAndGet();
            started.countDown();
            throw missing;
        });

        Pending.together(List.of(waiting, failing));

        assertThat(waiting.result()).isTrue();
        assertThatThrownBy(failing::result).isSameAs(missing);
        assertThat(runs).hasValue(1);
    }
}
