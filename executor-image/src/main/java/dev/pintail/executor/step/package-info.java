/** Runs a Java step between two streams of batches. */
@NullMarked
package dev.pintail.executor.step;

import org.jspecify.annotations.NullMarked;
