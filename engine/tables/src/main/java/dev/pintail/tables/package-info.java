/** A tenant's catalogue and its Iceberg tables, as the control plane uses them. */
@NullMarked
package dev.pintail.tables;

import org.jspecify.annotations.NullMarked;
