/** Shuffle output in object storage, where it outlives the executor that wrote it. */
@NullMarked
package dev.pintail.shuffle.spool;

import org.jspecify.annotations.NullMarked;
