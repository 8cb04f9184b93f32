package dev.pintail.scheduler;

import java.util.Optional;

/**
 * A win that an earlier scheduler had.
 *
 * @param spooled the address of its shuffle output in storage, if that was handed over
 */
public record Legacy(Win win, Optional<String> spooled) {
    boolean isLost() {
        return win.hasShuffle() && spooled.isEmpty();
    }
}
