/** Runs executors and programs as pods. No other package uses fabric8. */
@NullMarked
package dev.pintail.controlplane.cluster.pool.kubernetes;

import org.jspecify.annotations.NullMarked;
