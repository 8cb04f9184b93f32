/** From Spark SQL text to the unresolved DAG. */
@NullMarked
package dev.pintail.planner.sql;

import org.jspecify.annotations.NullMarked;
