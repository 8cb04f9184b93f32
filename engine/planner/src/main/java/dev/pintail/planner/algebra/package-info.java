/** Calcite's relational algebra, with Spark's types and the catalogue's functions. */
@NullMarked
package dev.pintail.planner.algebra;

import org.jspecify.annotations.NullMarked;
