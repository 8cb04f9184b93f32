/** Runs the golden files of Spark's SQL test suite through a service, and judges each answer. */
@NullMarked
package dev.pintail.e2e.golden;

import org.jspecify.annotations.NullMarked;
