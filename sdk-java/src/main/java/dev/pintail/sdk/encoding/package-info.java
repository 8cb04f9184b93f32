/** Turns Java values into columns and back. */
@NullMarked
package dev.pintail.sdk.encoding;

import org.jspecify.annotations.NullMarked;
