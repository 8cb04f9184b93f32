/** Commits changes to Iceberg tables. */
@NullMarked
package dev.pintail.tables.write;

import org.jspecify.annotations.NullMarked;
