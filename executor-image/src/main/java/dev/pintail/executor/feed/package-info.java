/** Hands record batches to native code through Arrow's C stream interface, without copying them. */
@NullMarked
package dev.pintail.executor.feed;

import org.jspecify.annotations.NullMarked;
