/** Real Spark, as the oracle and as a peer. These classes run on Spark's own class path. */
@NullMarked
package dev.pintail.benchmarks.spark;

import org.jspecify.annotations.NullMarked;
