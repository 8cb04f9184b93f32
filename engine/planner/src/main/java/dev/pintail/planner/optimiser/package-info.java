/** Rewrites algebra into cheaper algebra with the same answer. */
@NullMarked
package dev.pintail.planner.optimiser;

import org.jspecify.annotations.NullMarked;
