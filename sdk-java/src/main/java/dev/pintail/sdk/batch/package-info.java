/** Rows in Arrow's memory layout, on plain byte buffers, so that no JVM flag is needed. */
@NullMarked
package dev.pintail.sdk.batch;

import org.jspecify.annotations.NullMarked;
