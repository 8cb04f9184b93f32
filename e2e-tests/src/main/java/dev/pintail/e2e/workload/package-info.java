/** The workloads that the tests and the benchmarks share. */
@NullMarked
package dev.pintail.e2e.workload;

import org.jspecify.annotations.NullMarked;
