/** Errors as values: a stable code, whose fault it is, and a plain message. */
@NullMarked
package dev.pintail.protocol.error;

import org.jspecify.annotations.NullMarked;
