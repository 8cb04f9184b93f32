/** Sorts rows into partitions, a column at a time. */
@NullMarked
package dev.pintail.shuffle.scatter;

import org.jspecify.annotations.NullMarked;
