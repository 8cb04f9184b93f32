/** Tables as the planner sees them: schemas, statistics and splits. */
@NullMarked
package dev.pintail.protocol.table;

import org.jspecify.annotations.NullMarked;
