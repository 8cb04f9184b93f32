/** Finds rows' partitions where that takes no kernel. */
@NullMarked
package dev.pintail.executor.route;

import org.jspecify.annotations.NullMarked;
