/** Prints algebra as the SQL that a task's kernel runs. */
@NullMarked
package dev.pintail.planner.kernel;

import org.jspecify.annotations.NullMarked;
