/** Many clients and many jobs on one service, and what its processes hold meanwhile. */
@NullMarked
package dev.pintail.benchmarks.soak;

import org.jspecify.annotations.NullMarked;
