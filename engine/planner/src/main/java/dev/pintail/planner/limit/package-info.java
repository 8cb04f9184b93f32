/** What keeps the time and memory of planning in bounds. */
@NullMarked
package dev.pintail.planner.limit;

import org.jspecify.annotations.NullMarked;
