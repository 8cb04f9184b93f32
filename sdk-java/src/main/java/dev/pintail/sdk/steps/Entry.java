package dev.pintail.sdk.steps;

import org.jspecify.annotations.Nullable;

/** A pair that no user sees. */
record Entry<K extends @Nullable Object, V extends @Nullable Object>(K key, V value) implements Keyed<K, V> {}
