/** Parquet files, split by row group. */
@NullMarked
package dev.pintail.connectors.parquet;

import org.jspecify.annotations.NullMarked;
