/** The workloads on Pintail's SDK. */
@NullMarked
package dev.pintail.benchmarks.sdk;

import org.jspecify.annotations.NullMarked;
