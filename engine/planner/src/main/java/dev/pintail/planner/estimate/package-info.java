/** Guesses at the sizes of relations. They steer the plan, and never the answer. */
@NullMarked
package dev.pintail.planner.estimate;

import org.jspecify.annotations.NullMarked;
