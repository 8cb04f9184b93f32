/** Starts and stops executors. */
@NullMarked
package dev.pintail.controlplane.cluster.pool;

import org.jspecify.annotations.NullMarked;
