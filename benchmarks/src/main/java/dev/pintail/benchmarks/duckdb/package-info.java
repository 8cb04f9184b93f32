/** DuckDB as a peer. */
@NullMarked
package dev.pintail.benchmarks.duckdb;

import org.jspecify.annotations.NullMarked;
