package dev.pintail.sdk.client;

import dev.pintail.protocol.json.RequestHeaders;
import java.util.concurrent.atomic.AtomicInteger;

/** The keys of a series of jobs, which are the same each time that the series is run. */
final class IdempotencyKeys {
    private final String first;
    private final AtomicInteger issued = new AtomicInteger();

    IdempotencyKeys(String first) {
        this.first = RequestHeaders.checkKey(first);
    }

    String next() {
        int number = issued.incrementAndGet();
        return number == 1 ? first : first + "#" + number;
    }
}
