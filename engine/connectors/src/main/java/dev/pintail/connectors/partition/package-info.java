/** Hive-style partition folders, in any format. */
@NullMarked
package dev.pintail.connectors.partition;

import org.jspecify.annotations.NullMarked;
