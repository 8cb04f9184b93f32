/** The way in to planning: from a job's request to its stages. */
@NullMarked
package dev.pintail.planner;

import org.jspecify.annotations.NullMarked;
