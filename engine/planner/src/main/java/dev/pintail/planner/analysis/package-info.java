/** Resolves a DAG's names and types into algebra, by Spark's rules. */
@NullMarked
package dev.pintail.planner.analysis;

import org.jspecify.annotations.NullMarked;
