/** The two places where Iceberg tables are listed: our own store, and a REST catalogue. */
@NullMarked
package dev.pintail.tables.catalog;

import org.jspecify.annotations.NullMarked;
