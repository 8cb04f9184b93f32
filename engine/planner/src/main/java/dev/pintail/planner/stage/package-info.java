/** Places exchanges, and cuts the plan into stages at them as real sizes come in. */
@NullMarked
package dev.pintail.planner.stage;

import org.jspecify.annotations.NullMarked;
