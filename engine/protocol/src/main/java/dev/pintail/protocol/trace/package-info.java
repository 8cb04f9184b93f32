/** A job's trace, and what ties it to the caller's. */
@NullMarked
package dev.pintail.protocol.trace;

import org.jspecify.annotations.NullMarked;
