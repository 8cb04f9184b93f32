/** What the planner gives the scheduler: stages, ready to run. */
@NullMarked
package dev.pintail.protocol.stage;

import org.jspecify.annotations.NullMarked;
