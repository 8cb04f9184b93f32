/** Translates types, partitions and values between Iceberg and the engine. */
@NullMarked
package dev.pintail.tables.schema;

import org.jspecify.annotations.NullMarked;
