package dev.pintail.sdk.steps;

import org.jspecify.annotations.Nullable;

/** Where a flow pushes its elements. */
@FunctionalInterface
interface Receiver<T extends @Nullable Object> {
    /** Takes an element, and returns whether to go on. False pauses the {@link Pump} after this element. */
    boolean accept(T element);
}
