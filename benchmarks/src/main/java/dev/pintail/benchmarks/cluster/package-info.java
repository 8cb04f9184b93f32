/** Measures an installation on Kubernetes: how soon it starts, and what its pods cost. */
@NullMarked
package dev.pintail.benchmarks.cluster;

import org.jspecify.annotations.NullMarked;
