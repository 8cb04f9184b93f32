/** Turns subqueries, correlated or not, into joins. */
@NullMarked
package dev.pintail.planner.subquery;

import org.jspecify.annotations.NullMarked;
