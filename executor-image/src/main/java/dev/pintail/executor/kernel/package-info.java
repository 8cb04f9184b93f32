/** Runs one task's SQL. This is the only package that knows the kernel is DuckDB. */
@NullMarked
package dev.pintail.executor.kernel;

import org.jspecify.annotations.NullMarked;
