/** Plans scans of Iceberg tables from their manifests. */
@NullMarked
package dev.pintail.tables.read;

import org.jspecify.annotations.NullMarked;
