/** Holds an executor's shuffle outputs, in memory while they fit and otherwise on disk. */
@NullMarked
package dev.pintail.shuffle.store;

import org.jspecify.annotations.NullMarked;
