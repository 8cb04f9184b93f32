package dev.pintail.controlplane.rest;

import com.google.common.base.Ticker;
import java.time.Duration;

/** A token bucket: so many uses a second, of which ten seconds' worth can be saved up. */
final class Allowance {
    private static final Duration SAVED = Duration.ofSeconds(10);

    private final Ticker ticker;
    private final long nanosPerUse;

    /** When the uses so far will have been made up for. */
    private long paidUntil;

    Allowance(int perSecond, Ticker ticker) {
        this.ticker = ticker;
        this.nanosPerUse = Duration.ofSeconds(1).dividedBy(perSecond).toNanos();
        this.paidUntil = ticker.read();
    }

    synchronized boolean isUsedUp() {
        return paidUntil - ticker.read() >= SAVED.toNanos();
    }

    /** Says whether there was a use left to take. */
    synchronized boolean take() {
        if (isUsedUp()) {
            return false;
        }
        long now = ticker.read();
        paidUntil = now + Math.max(0, paidUntil - now) + nanosPerUse;
        return true;
    }
}
